package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.catalog.lake.StoredFile;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** When each version was committed. What a commit says of itself counts first, since copying changes files' times. */
final class CommitTimes {
    private final Function<StoredFile, Optional<Long>> stated = StoredFile.remembering(CommitTimes::statedIn);

    /** One time for each version's file, each later than the one before. */
    List<Instant> of(List<StoredFile> files) {
        long[] millis = new long[files.size()];
        long next = Long.MAX_VALUE;
        for (int at = millis.length - 1; at >= 0; at--) {
            StoredFile file = files.get(at);
            // A copied file's time must not push back the later commits that know their own.
            next = stated.apply(file).orElse(Math.min(file.modified().toEpochMilli(), next - 1));
            millis[at] = next;
        }
        for (int at = 1; at < millis.length; at++) {
            millis[at] = Math.max(millis[at], millis[at - 1] + 1);
        }
        return Arrays.stream(millis).mapToObj(Instant::ofEpochMilli).toList();
    }

    private static Optional<Long> statedIn(StoredFile file) {
        if (!Actions.isJson(file.path())) {
            return Optional.empty();
        }
        return Actions.first(file.path(), action -> action.has("commitInfo"))
                .map(action -> action.path("commitInfo"))
                .map(info -> info.path(info.hasNonNull("inCommitTimestamp") ? "inCommitTimestamp" : "timestamp"))
                .filter(JsonNode::isIntegralNumber)
                .map(JsonNode::asLong);
    }
}
