package io.loadgate.faults;

import static io.loadgate.testing.Waiting.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.loadgate.testing.Disk;
import io.loadgate.testing.Mail;
import io.loadgate.testing.Node;
import io.loadgate.testing.Sales;
import io.loadgate.testing.Servers;
import io.loadgate.testing.Site;
import io.loadgate.testing.Sql;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code -Dfaults.flood} says how many files come at once, to each of two feeds. */
class FloodIT {
    private static final int FILES = Integer.getInteger("faults.flood", 150);

    @Test
    void aFloodGoesThroughInOrderStarvesNobodyAndItsFailuresMakeADigest() {
        Path folder = Disk.newFolder("flood");
        Sql sql = Servers.postgres();
        String feeds = Stream.of("sound", "broken", "other")
                .map(name -> Site.feed(folder, name, "mode: append"))
                .collect(joining(", "));
        Disk.write(
                folder.resolve("loadgate.yml"), "loadgate: {warehouse: %s, feeds: {%s}}".formatted(sql.yaml(), feeds));
        List<String> names =
                IntStream.range(0, FILES).mapToObj("%05d.csv"::formatted).toList();
        for (int i = FILES - 1; i >= 0; i--) {
            Disk.write(folder.resolve("sound").resolve(names.get(i)), Sales.day(1, 1, i));
            Disk.write(folder.resolve("broken").resolve(names.get(i)), Sales.HEADER + i + ",never,1\n");
        }
        try (var node = new Node(folder, Node.QUICK).start().awaitReady()) {
            Instant started = Instant.now();
            Disk.deliver(folder.resolve("other"), "a.csv", Sales.day(1, 1));
            long before = sql.number("select count(*) from loadgate_ledger.loads where status = 'promoted'");
            await().atMost(Duration.ofSeconds(60 + FILES / 2))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> sql.number(
                                    "select count(*) from loadgate_ledger.loads where status in ('promoted', 'invalid')")
                            == 2L * FILES + 1);
            Duration taken = Duration.between(started, Instant.now());

            List<String> promoted = sql.rows(
                    "select file_name from loadgate_ledger.loads where status = 'promoted' order by changed_at");
            assertThat(promoted.indexOf("a.csv") - before)
                    .as("promotions that the other feed had to wait for")
                    .isLessThan(FILES / 2);
            assertThat(promoted.stream().filter(name -> !name.equals("a.csv"))).isEqualTo(names);
            assertThat(sql.number("select count(distinct amount) from sound"))
                    .isEqualTo(FILES)
                    .isEqualTo(sql.number("select count(*) from sound"));
            await().until(() -> sql.number("select count(*) from loadgate_ledger.outbox where sent_at is null") == 0);
            List<Mail> mails = Mail.savedIn(folder.resolve("data"));
            assertThat(mails)
                    .hasSizeLessThan(45)
                    .anyMatch(mail -> mail.subject().contains("digest"));
            System.out.printf(
                    "%d sound and %d broken files took %d s and made %d mails%n",
                    FILES, FILES, taken.toSeconds(), mails.size());
        }
    }
}
