package io.loadgate.warehouse.h2;

import static io.loadgate.testing.Waiting.await;
import static io.loadgate.warehouse.h2.H2File.giveTimeTo;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CheckpointTest {
    @AutoClose
    private final H2File h2 = new H2File();

    @Test
    void waitsForASaveThatIsStillOnItsWayToTheDisk() {
        h2.jdbc.execute("create table a (x int)");
        h2.database.flush();
        var checked = new CompletableFuture<Void>();
        var disk = (Executor) Private.get(h2.store().getFileStore(), "bufferSaveExecutor");
        disk.execute(() -> giveTimeTo(checked));
        h2.jdbc.execute("insert into a values (1)");
        h2.store().tryCommit();
        // From here on, H2 counts that as saved.
        await().pollDelay(Duration.ZERO).until(() -> !h2.store().hasUnsavedChanges());

        h2.database.flush();

        assertThat(h2.afterAKill("select count(*) from a")).isEqualTo("1");
        checked.complete(null);
    }
}
