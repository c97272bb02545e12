package dev.scanmeter.sql;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs an analysis with the stack that it needs, whatever the caller's thread has. */
final class Stack {
    /** So few tokens cannot nest deeply enough to matter. */
    private static final int FEW_TOKENS = 400;
    /** Resolving follows names across brackets, as along a chain of CTEs, but takes less stack for each token. */
    private static final int RESOLVED_PER_TOKEN = 2;
    /** The parser recurses once for each link of some chains. Only the pages that are touched take memory. */
    private static final long BYTES = 256L << 20;

    private Stack() {}

    /**
     * How many of the tokens count towards the depth of the stack. Starting a thread takes longer than analysing most
     * queries, and brackets that stand side by side are not parsed one inside another.
     */
    static int weight(List<String> tokens) {
        if (tokens.size() <= FEW_TOKENS) {
            return tokens.size();
        }
        // For each open bracket: its own tokens, and the weight of the heaviest bracket inside it.
        int[] own = new int[tokens.size() + 1];
        int[] inner = new int[own.length];
        int level = 0;
        int resolved = 0;
        for (String token : tokens) {
            own[level]++;
            resolved += isLeaf(token) ? 0 : 1;
            if (token.equals("(")) {
                level++;
                own[level] = 0;
                inner[level] = 0;
            } else if (token.equals(")") && level > 0) {
                level--;
                inner[level] = Math.max(inner[level], own[level + 1] + inner[level + 1]);
            }
        }
        return level > 0 ? tokens.size() : Math.max(resolved / RESOLVED_PER_TOKEN, own[0] + inner[0]);
    }

    private static boolean isLeaf(String token) {
        return token.startsWith(Tokens.ENCODED) || token.startsWith(Tokens.TEXT) || token.equals("as");
    }

    /** Throws only {@link NotUnderstood}. The parser can throw anything, with messages that quote the SQL. */
    static <T> T guarded(int weight, Supplier<T> analysis) {
        try {
            return weight <= FEW_TOKENS ? analysis.get() : onOwnThread(analysis);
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
