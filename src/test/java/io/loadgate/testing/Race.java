package io.loadgate.testing;

import io.loadgate.ledger.Ledger;
import io.loadgate.load.RefusedException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Starts several things at the same instant. */
public final class Race {
    private Race() {}

    /** How many were not turned away. */
    public static long winners(Runnable... runners) throws InterruptedException {
        var start = new CyclicBarrier(runners.length);
        ExecutorService threads = Executors.newFixedThreadPool(runners.length);
        try {
            List<Future<Boolean>> results = threads.invokeAll(Stream.of(runners)
                    .<Callable<Boolean>>map(runner -> () -> {
                        start.await();
                        try {
                            runner.run();
                            return true;
                        } catch (RefusedException | Ledger.OvertakenException lost) {
                            return false;
                        }
                    })
                    .toList());
            long winners = 0;
            for (Future<Boolean> result : results) {
                winners += result.get() ? 1 : 0;
            }
            return winners;
        } catch (ExecutionException e) {
            throw new AssertionError(e.getCause());
        } finally {
            threads.shutdown();
        }
    }
}
