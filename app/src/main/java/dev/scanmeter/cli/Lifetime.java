package dev.scanmeter.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a long-running command has open. Ctrl-C interrupts the command's thread, and holds the exit until that thread
 * has closed everything, last opened first.
 */
final class Lifetime implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);
    private static final int CLOSING_SECONDS = 45;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread owner = Thread.currentThread();
    private boolean closing;
    private volatile boolean stopped;

    private Lifetime() {}

    /** Runs the work until it ends, fails or is stopped. Being stopped is no failure. */
    static void run(Consumer<Lifetime> work) {
        Lifetime lifetime = new Lifetime();
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::stop, "scanmeter-stop"));
        try (lifetime) {
            work.accept(lifetime);
        } catch (RuntimeException e) {
            if (!lifetime.stopped) {
                Throwable cause = lifetime.failure.getNow(e);
                throw cause instanceof RuntimeException unchecked ? unchecked : new CompletionException(cause);
            }
        }
    }

    <T extends AutoCloseable> T own(T resource) {
        open.push(resource);
        return resource;
    }

    /** Ends the work from any thread. The first cause is the one reported. */
    void fail(Throwable cause) {
        failure.complete(cause);
        interrupt();
    }

    /** Sleeps, and throws if the work is ended meanwhile. */
    void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException ended) {
            throw new CompletionException(ended);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closing = true;
            Thread.interrupted();
        }
        while (!open.isEmpty()) {
            try {
                open.pop().close();
            } catch (Exception e) {
                LOG.warn("Could not stop cleanly", e);
            }
        }
        closed.countDown();
    }

    private synchronized void interrupt() {
        if (!closing) {
            owner.interrupt();
        }
    }

    private void stop() {
        stopped = true;
        interrupt();
        try {
            if (!closed.await(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn(
                        "Not stopped after {} s; what was not committed is done again at the next start",
                        CLOSING_SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
