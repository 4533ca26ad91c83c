package io.loadgate.warehouse.h2;

import static io.loadgate.testing.Waiting.PATIENCE;
import static io.loadgate.warehouse.h2.H2File.giveTimeTo;
import static io.loadgate.warehouse.h2.H2File.onAnotherThread;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RootReference;
import org.h2.mvstore.type.StringDataType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class OpenMapsTest {
    @AutoClose
    private final H2File h2 = new H2File();

    @Test
    void aCommitInTheMiddleOfASaveIsNotKeptInPart() throws Exception {
        h2.jdbc.execute("create table a (x int)");
        Tripwire tripwire = Tripwire.in(h2.store());
        h2.jdbc.execute("create table b (x int)");
        JdbcTemplate writer = h2.transaction();
        Runnable both = () -> writer.execute("insert into a values (1); insert into b values (1); commit");
        String sums = "select (select sum(x) from a), (select sum(x) from b)";
        both.run();

        tripwire.saveDuring(both);
        assertThat(h2.afterAKill(sums)).isEqualTo("1|1");

        h2.database.flush();
        assertThat(h2.afterAKill(sums)).isEqualTo("2|2");
    }

    @Test
    void workThatBeginsInTheMiddleOfASaveAndIsNotCommittedLeavesNothing() throws Exception {
        Tripwire tripwire = Tripwire.in(h2.store());
        h2.jdbc.execute("create table a (x int)");
        // More transactions at once than before, so H2 has to make new undo logs.
        List<JdbcTemplate> writers = Stream.generate(h2::transaction).limit(6).toList();

        tripwire.saveDuring(() -> writers.forEach(writer -> writer.execute("insert into a values (1)")));

        assertThat(h2.afterAKill("select count(*) from a")).isEqualTo("0");
    }

    @Test
    void aWriterThatHasLoggedARowButNotChangedItTakesNoCommitAway() {
        var others = h2.store().getMapNames();
        h2.jdbc.execute("create table a (id bigint primary key)");
        String table = h2.store().getMapNames().stream()
                .filter(name -> name.startsWith("table.") && !others.contains(name))
                .findAny()
                .orElseThrow();
        // Locking a row that is not there leaves such an entry for good. A lost race does so only for an instant.
        h2.inside().getTransactionStore().begin().openMap(table).lock(7L);
        h2.jdbc.execute("insert into a values (7)");

        h2.database.flush();

        assertThat(h2.afterAKill("select max(id) from a")).isEqualTo("7");
    }

    @Test
    void everySaveIsWholeWhileWritersContendAndRollBack() throws Exception {
        h2.jdbc.execute("create table total as select 0 x; create table parts (x int); create index on parts (x)");
        String missing = """
                select x - (select count(x) from parts use index ()), x - (select count(x) from parts where x = 1) from total
                """;
        var done = new AtomicBoolean();
        var writers = IntStream.range(0, 3)
                .mapToObj(seed -> onAnotherThread(() -> keepWriting(new Random(seed), done)))
                .toArray(CompletableFuture[]::new);
        try {
            for (int save = 0; save < 30; save++) {
                h2.database.flush();
                assertThat(h2.afterAKill(missing))
                        .as("from the table and from its index")
                        .isEqualTo("0|0");
            }
        } finally {
            done.set(true);
        }
        CompletableFuture.allOf(writers).get(PATIENCE.toSeconds(), SECONDS);
        assertThat(h2.jdbc.queryForObject("select x from total", Long.class)).isPositive();
    }

    @Test
    void aTableThatIsNotPersistentIsNotSaved() {
        h2.jdbc.execute("create memory table a (x int) not persistent; insert into a values (1)");

        h2.database.flush();

        assertThat(h2.afterAKill("select count(*) from a")).isEqualTo("0");
    }

    private void keepWriting(Random random, AtomicBoolean done) {
        while (!done.get()) {
            h2.database.transactions().executeWithoutResult(status -> {
                h2.jdbc.execute("insert into parts values (1), (1)");
                h2.jdbc.execute("update total set x = x + 2");
                if (random.nextInt(4) == 0) {
                    status.setRollbackOnly();
                }
            });
        }
    }

    /** A map that holds a save up while another thread writes. H2 visits its maps in the order in which they were made. */
    private static final class Tripwire extends MVMap<String, String> {
        private final CompletableFuture<Void> tripped = new CompletableFuture<>();
        private CompletableFuture<Void> work;
        private long savedVersion = Long.MAX_VALUE;

        private Tripwire(Map<String, Object> config) {
            super(config, StringDataType.INSTANCE, StringDataType.INSTANCE);
        }

        static Tripwire in(MVStore store) {
            return store.openMap("tripwire", new BasicBuilder<Tripwire, String, String>() {
                @Override
                protected Tripwire create(Map<String, Object> config) {
                    return new Tripwire(config);
                }
            });
        }

        void saveDuring(Runnable writer) throws Exception {
            savedVersion = store.getCurrentVersion();
            work = tripped.thenCompose(now -> onAnotherThread(writer));
            store.commit();
            work.get(PATIENCE.toSeconds(), SECONDS);
        }

        @Override
        public RootReference<String, String> getRoot() {
            if (store.getCurrentVersion() > savedVersion && tripped.complete(null)) {
                giveTimeTo(work);
            }
            return super.getRoot();
        }
    }
}
