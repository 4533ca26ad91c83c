package io.loadgate.testing;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.stream.IntStream;

/** Made-up sales files. */
public final class Sales {
    public static final String COLUMNS = "id int not null, sold date not null, amount decimal(12, 2)";
    public static final String HEADER = "id,sold,amount\n";

    private Sales() {}

    public static LocalDate march(int day) {
        return LocalDate.of(2024, 3, 1).plusDays(day - 1L);
    }

    /** A day of March 2024, in which each row has the same amount. */
    public static String day(int day, int rows, long amount) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(id -> id + "," + march(day) + "," + amount + "\n")
                .collect(joining("", HEADER, ""));
    }

    public static String day(int day, int rows) {
        return day(day, rows, 1);
    }
}
