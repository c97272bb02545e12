package dev.scanmeter.ledger;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.Usage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run in its group.
 *
 * @param run as it was counted
 * @param share the sum of its spans' shares
 * @param posted what the totals now hold of it
 */
public record Member(CostedRun run, long share, @Nullable CostedRun posted) {
    Member plus(long nanos) {
        return new Member(run, share + nanos, posted);
    }

    /** Its share is its cost unless a better figure was reported, and it is its script's unless it names a dashboard. */
    CostedRun settled(@Nullable Attribution script) {
        Profile profile = run.profile();
        Usage usage = run.usage();
        if (profile.evidence() == Evidence.TIME) {
            usage = usage.plus(new Usage(0, 0, 0, new Money(share), 0, 0));
        }
        if (script != null) {
            profile = new Profile(
                    profile.warehouse(),
                    inherited(profile.attribution(), script),
                    profile.shape(),
                    profile.evidence(),
                    profile.reason());
        }
        return new CostedRun(run.id(), run.finishedAt(), run.day(), profile, usage);
    }

    private static Attribution inherited(Attribution own, Attribution script) {
        Map<String, String> labels = new HashMap<>(script.labels());
        labels.putAll(own.labels());
        boolean inherits = own.dashboard().isEmpty() && !script.dashboard().isEmpty();
        return new Attribution(
                inherits ? Attribution.Source.PARENT : own.source(),
                inherits ? script.dashboard() : own.dashboard(),
                inherits && own.tile().isEmpty() ? script.tile() : own.tile(),
                own.user(),
                own.project(),
                labels);
    }
}
