package io.loadgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.loadgate.testing.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The plain way into H2, in a process of its own like the service: batches into a stage, then an insert-select. Prints its seconds. */
final class JdbcBatches {
    private static final int BATCH = 1_000;

    private JdbcBatches() {}

    public static void main(String[] arguments) throws Exception {
        try (Connection connection = Sql.h2(Path.of(arguments[0])).connect();
                Statement statement = connection.createStatement()) {
            statement.execute("create table sales (%s); create table stage (%<s)".formatted(Bench.COLUMNS));
            connection.setAutoCommit(false);
            System.out.println(Bench.seconds(() -> {
                stage(connection, Path.of(arguments[1]));
                statement.execute("insert into sales select * from stage");
                connection.commit();
            }));
        }
    }

    private static void stage(Connection connection, Path file) throws IOException, SQLException {
        try (CSVParser rows = CSVParser.parse(
                        file, UTF_8, CSVFormat.RFC4180.builder().setHeader().get());
                PreparedStatement insert =
                        connection.prepareStatement("insert into stage values (?, ?, ?, ?, ?, ?, ?)")) {
            for (CSVRecord row : rows) {
                insert.setString(1, row.get(0));
                for (int i = 1; i <= 4; i++) {
                    insert.setBigDecimal(i + 1, new BigDecimal(row.get(i)));
                }
                insert.setObject(6, LocalDate.parse(row.get(5)));
                insert.setString(7, row.get(6));
                insert.addBatch();
                if (row.getRecordNumber() % BATCH == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
        }
    }
}
