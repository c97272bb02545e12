package dev.scanmeter.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites that are applied in order. One look at each word of a text finds the few that could change it. */
final class Rewrites {
    private final List<Rewrite> rewrites;
    private final Map<String, int[]> byTrigger;

    private Rewrites(List<Rewrite> rewrites) {
        this.rewrites = rewrites;
        this.byTrigger = new HashMap<>(2 * Words.SPARSENESS * rewrites.size());
        for (int at = 0; at < rewrites.size(); at++) {
            for (String trigger : rewrites.get(at).triggers()) {
                int[] earlier = byTrigger.getOrDefault(trigger, new int[0]);
                byTrigger.put(
                        trigger,
                        IntStream.concat(IntStream.of(earlier), IntStream.of(at))
                                .toArray());
            }
        }
    }

    static Rewrites of(Rewrite... rewrites) {
        return new Rewrites(List.of(rewrites));
    }

    Rewrites then(Rewrites later) {
        return new Rewrites(
                Stream.concat(rewrites.stream(), later.rewrites.stream()).toList());
    }

    Text apply(Text original, Groups groups) {
        Text text = original;
        for (int next = firstCued(text, 0); next < rewrites.size(); next = firstCued(text, next + 1)) {
            text = rewrites.get(next).apply(text, groups);
        }
        return text;
    }

    private int firstCued(Text text, int from) {
        int first = rewrites.size();
        for (int at = 0; at < text.size(); at++) {
            int[] triggered = byTrigger.get(text.get(at));
            if (triggered != null) {
                for (int rewrite : triggered) {
                    if (rewrite >= from
                            && rewrite < first
                            && rewrites.get(rewrite).fits(text, at)) {
                        first = rewrite;
                    }
                }
            }
        }
        return first;
    }
}
