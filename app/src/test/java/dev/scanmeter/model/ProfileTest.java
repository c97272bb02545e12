package dev.scanmeter.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Attribution.Kind;
import dev.scanmeter.model.Attribution.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final List<String> TEXTS = List.of("", "a", "b", "ab");
    private static final int PLACES = 7;

    @Test
    void shouldTellApartTheSameTextsInOtherPlaces() {
        Set<Profile> profiles = new HashSet<>();
        int combinations = 1 << 2 * PLACES;
        for (int choice = 0; choice < combinations; choice++) {
            profiles.add(withTexts(choice));
            assertThat(withTexts(choice)).isEqualTo(withTexts(choice)).hasSameHashCodeAs(withTexts(choice));
        }

        assertThat(profiles).hasSize(combinations);
    }

    @Test
    void shouldTellApartEveryOtherPart() {
        QueryShape shape = new QueryShape("p", List.of("t"), true);
        List<Profile> profiles = new ArrayList<>();
        for (Attribution who : List.of(
                who(Source.RUN, Kind.DASHBOARD, Map.of(), Set.of()),
                who(Source.RULE, Kind.DASHBOARD, Map.of(), Set.of()),
                who(Source.RUN, Kind.PIPELINE, Map.of(), Set.of()),
                who(Source.RUN, Kind.DASHBOARD, Map.of("a", "1", "b", "2"), Set.of()),
                who(Source.RUN, Kind.DASHBOARD, Map.of("a", "2", "b", "1"), Set.of()),
                who(Source.RUN, Kind.DASHBOARD, Map.of("tile", ""), Set.of()),
                who(Source.RUN, Kind.DASHBOARD, Map.of(), Set.of(Dimension.TILE)),
                who(Source.RUN, Kind.DASHBOARD, Map.of(), Set.of(Dimension.TILE, Dimension.USER)))) {
            profiles.add(new Profile("w", who, shape, Evidence.MODEL, ""));
            profiles.add(new Profile("w", who, shape, Evidence.NONE, ""));
            profiles.add(new Profile("w", who, new QueryShape("p", List.of("t"), false), Evidence.MODEL, ""));
            profiles.add(new Profile("w", who, new QueryShape("p", List.of("t", "u"), true), Evidence.MODEL, ""));
        }

        assertThat(profiles).doesNotHaveDuplicates();
    }

    @Test
    void shouldShareOnlyAnEqualProfile() {
        for (int choice = 0; choice < 1 << 2 * PLACES; choice++) {
            assertThat(withTexts(choice).shared()).hasToString(withTexts(choice).toString());
        }
    }

    private static Attribution who(Source source, Kind kind, Map<String, String> labels, Set<Dimension> supplied) {
        return new Attribution(source, kind, "d", "t", "u", "", labels, supplied);
    }

    /** Two bits of the choice pick the text for each place. */
    private static Profile withTexts(int choice) {
        String[] text = new String[PLACES];
        for (int place = 0; place < PLACES; place++) {
            text[place] = TEXTS.get(choice >> 2 * place & 3);
        }
        return new Profile(
                text[0],
                new Attribution(Source.RUN, Kind.DASHBOARD, text[1], text[2], text[3], text[4], Map.of(), Set.of()),
                new QueryShape(text[5], List.of(), true),
                Evidence.NONE,
                text[6]);
    }
}
