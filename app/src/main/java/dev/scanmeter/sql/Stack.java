package dev.scanmeter.sql;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs an analysis with the stack that it needs, whatever the caller's thread has. */
final class Stack {
    /** So few tokens cannot nest deeply enough to matter. */
    private static final int FEW_TOKENS = 400;
    /** The parser recurses once for each link of some chains. Only the pages that are touched take memory. */
    private static final long BYTES = 256L << 20;

    private Stack() {}

    /** Throws only {@link NotUnderstood}. The parser can throw anything, with messages that quote the SQL. */
    static <T> T guarded(int tokens, Supplier<T> analysis) {
        try {
            return tokens <= FEW_TOKENS ? analysis.get() : onOwnThread(analysis);
        } catch (NotUnderstood refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw NotUnderstood.unparsed();
        } catch (StackOverflowError overflow) {
            throw NotUnderstood.tooDeep();
        }
    }

    private static <T> T onOwnThread(Supplier<T> analysis) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> guarded(0, analysis), task -> new Thread(null, task, "sql-analysis", BYTES).start())
                    .join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof NotUnderstood refusal ? refusal : failure;
        }
    }
}
