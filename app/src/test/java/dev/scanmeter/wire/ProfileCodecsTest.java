package dev.scanmeter.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProfileCodecsTest {
    private static final Attribution WHO = new Attribution(
            Attribution.Source.RULE,
            Attribution.Kind.PIPELINE,
            "Loads",
            "Orders",
            "etl",
            "acme",
            Map.of("team", "data"),
            Set.of(Dimension.DASHBOARD, Dimension.label("team")));
    private static final Profile PROFILE = new Profile("main", WHO, QueryShape.NONE, Evidence.NONE, "");

    @Test
    void shouldKeepEveryPartWhenPacked() {
        byte[] packed = PackedProfiles.pack(PROFILE);

        assertThat(PackedProfiles.unpack(packed, 0, packed.length)).isEqualTo(PROFILE);
    }

    @Test
    void shouldKeepEveryPartInJson() {
        byte[] json = RunFields.append(
                        JsonRecords.open(Generation.FIRST),
                        LocalDate.EPOCH,
                        PROFILE,
                        new Usage(1, 0, 0, Money.ZERO, 0, 0))
                .add('}')
                .toBytes();

        assertThat(RunFields.profile(JsonRecords.read("record", json))).isEqualTo(PROFILE);
    }
}
