package io.loadgate.warehouse.h2;

import static io.loadgate.testing.Waiting.PATIENCE;
import static io.loadgate.warehouse.h2.H2File.giveTimeTo;
import static io.loadgate.warehouse.h2.H2File.onAnotherThread;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.api.Trigger;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** One transaction is rolled back, and another changes its row as soon as that is free. */
class UndoLogTest {
    private static final AtomicReference<Runnable> WHEN_FREE = new AtomicReference<>();

    @AutoClose
    private final H2File h2 = new H2File();

    private final MVStore store = h2.store();
    private final JdbcTemplate first = h2.transaction();
    private final JdbcTemplate second = h2.transaction();

    @BeforeEach
    void changeTheRow() {
        h2.jdbc.execute("create table a as select 'before' x");
        h2.jdbc.execute("create trigger freed after update, rollback on a for each row call '%s'"
                .formatted(Freed.class.getName()));
        first.execute("update a set x = 'first'");
    }

    @Test
    void theChangeOutlastsASaveByAnotherThread() throws Exception {
        var free = new CompletableFuture<Void>();
        CompletableFuture<Void> work = free.thenCompose(now -> onAnotherThread(() -> {
            second.execute("update a set x = 'second'; commit");
            store.commit();
        }));
        WHEN_FREE.set(() -> {
            free.complete(null);
            giveTimeTo(work);
        });

        first.execute("rollback");
        work.get(PATIENCE.toSeconds(), SECONDS);

        assertThat(h2.jdbc.queryForObject("select x from a", String.class)).isEqualTo("second");
        assertThat(h2.afterAKill("select x from a")).isEqualTo("second");
    }

    @Test
    void theChangeOutlastsASaveByTheRollbackItself() {
        WHEN_FREE.set(() -> {
            second.execute("update a set x = 'second'; commit");
            store.commit();
        });

        first.execute("rollback");

        assertThat(h2.jdbc.queryForObject("select x from a", String.class)).isEqualTo("second");
    }

    /** H2 calls it when a rollback has put a row back. */
    public static final class Freed implements Trigger {
        @Override
        public void fire(Connection connection, Object[] undone, Object[] restored) {
            if (restored != null && restored[0].equals("before")) {
                Optional.ofNullable(WHEN_FREE.getAndSet(null)).ifPresent(Runnable::run);
            }
        }
    }
}
