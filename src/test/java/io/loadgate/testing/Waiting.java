package io.loadgate.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for what happens on another thread or in another process. */
public final class Waiting {
    /** Long enough for a slow, busy machine. Only a test that fails waits it out. */
    public static final Duration PATIENCE = Duration.ofSeconds(90);

    private Waiting() {}

    public static ConditionFactory await() {
        return Awaitility.await().atMost(PATIENCE);
    }
}
