package io.loadgate.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

class RoundTripTest {
    private static final List<String> TYPES =
            List.of("varchar(40)", "bigint", "decimal(18,4)", "double", "boolean", "date", "timestamp");
    private static final List<String> SCRAPS =
            List.of("a", "Zoë", "日本", "😀", ",", ";", "|", "\t", "\"", "\n", "\r\n", " ", "'", "#", "\\", "0", "NULL");

    @Property(tries = 300, seed = "20240314")
    void aTypedTableComesBackFromAnyDialect(@ForAll long seed) {
        Written file = write(new Random(seed));
        var reader = new Reader(file.columns(), "");

        assertThat(reader.read(file.bytes())).isEqualTo(file.rows());
    }

    @Property(tries = 600, seed = "20240315")
    void aDamagedFileGivesRowsOrAMessageAndNeverACrash(@ForAll long seed, @ForAll boolean packed) throws IOException {
        var random = new Random(seed);
        Written file = write(random);
        byte[] bytes = packed ? LayoutTest.gzip(file.bytes()) : file.bytes();
        for (int i = random.nextInt(4); i > 0; i--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : (byte) "\",;\n\0e-".charAt(random.nextInt(7));
        }
        var reader = new Reader(file.columns(), "max-bad-rows: 3");

        String result = reader.read(random.nextBoolean() ? bytes : Arrays.copyOf(bytes, random.nextInt(bytes.length)));

        if (reader.reading == null) {
            assertThat(result).matches("empty|invalid: \\p{Lu}\\P{Cc}{15,2000}");
        } else {
            assertThat(List.of(reader.reading.rows(), reader.reading.badRows()))
                    .containsExactly((long) reader.values.size(), (long) reader.badRows.size());
        }
    }

    private record Written(String columns, byte[] bytes, String rows) {}

    private static Written write(Random random) {
        int first = random.nextInt(TYPES.size());
        List<String> types = IntStream.range(0, 1 + random.nextInt(TYPES.size()))
                .mapToObj(i -> TYPES.get((first + i) % TYPES.size()))
                .toList();
        boolean comma = random.nextBoolean();
        String dates = pick(random, List.of("uuuu-MM-dd", "dd.MM.uuuu", "M/d/uuuu", "d MMM uuuu"));
        String delimiter = pick(random, List.of(",", ";", "\t", "|"));
        String end = pick(random, List.of("\n", "\r\n", "\r"));
        CSVFormat csv = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuoteMode(pick(random, List.of(QuoteMode.MINIMAL, QuoteMode.ALL)))
                .get();
        List<Integer> order =
                new ArrayList<>(IntStream.rangeClosed(0, types.size()).boxed().toList());
        Collections.shuffle(order, random);
        List<String> lines = new ArrayList<>(random.nextBoolean() ? List.of() : List.of("Daily export", ""));
        lines.add(order.stream()
                .map(i -> pick(random, List.of("c", "C ", "C_")) + i)
                .collect(joining(delimiter)));
        List<String> rows = new ArrayList<>();
        for (int row = 0, count = 1 + random.nextInt(12); row < count; row++) {
            List<Object> values = new ArrayList<>(List.of("r" + row));
            for (String type : types) {
                // The first row has no gaps, and its values leave no doubt about the marks and the order.
                values.add(row > 0 && random.nextInt(6) == 0 ? null : value(type, random, row == 0));
            }
            rows.add(values.stream().map(Reader::text).collect(joining("|")));
            lines.add(order.stream()
                    .map(i -> csv.format(spelled(values.get(i), comma, dates)))
                    .collect(joining(delimiter)));
        }
        String encoding = pick(random, List.of("", "UTF-8", "UTF-16LE", "UTF-16BE"));
        String text = (encoding.isEmpty() ? "" : "\uFEFF") + String.join(end, lines) + end.repeat(random.nextInt(3));
        String columns = "c0 varchar(9)"
                + IntStream.range(0, types.size())
                        .mapToObj(i -> ", c" + (i + 1) + " " + types.get(i))
                        .collect(joining());
        return new Written(
                columns, text.getBytes(encoding.isEmpty() ? UTF_8 : Charset.forName(encoding)), String.join(";", rows));
    }

    private static Object value(String type, Random random, boolean plain) {
        LocalDate date =
                LocalDate.of(1900 + random.nextInt(200), 1 + random.nextInt(12), plain ? 25 : 1 + random.nextInt(28));
        return switch (type) {
            case "bigint" -> random.nextLong() >> random.nextInt(64);
            case "decimal(18,4)" ->
                BigDecimal.valueOf(
                        random.nextLong() % 1_000_000_000_000L >> random.nextInt(40), plain ? 2 : random.nextInt(5));
            case "double" -> plain ? 0.5 : (double) random.nextInt() / 64;
            case "boolean" -> random.nextBoolean();
            case "date" -> date;
            case "timestamp" -> date.atStartOfDay().plusSeconds(random.nextInt(86_400));
            default ->
                Stream.generate(() -> pick(random, SCRAPS))
                        .limit(random.nextInt(8))
                        .collect(joining("", "x", "y"));
        };
    }

    private static String spelled(Object value, boolean comma, String dates) {
        if (value instanceof BigDecimal decimal) {
            return String.format(comma ? Locale.GERMANY : Locale.US, "%,." + decimal.scale() + "f", decimal);
        }
        if (value instanceof TemporalAccessor moment) {
            return DateTimeFormatter.ofPattern(dates + (value instanceof LocalDate ? "" : " h:mm:ss a"), Locale.US)
                    .format(moment);
        }
        return value instanceof Double && comma ? value.toString().replace('.', ',') : Objects.toString(value, "");
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
