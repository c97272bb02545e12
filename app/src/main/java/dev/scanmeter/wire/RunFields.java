package dev.scanmeter.wire;

import static dev.scanmeter.wire.JsonRecords.writeIfKnown;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Usage;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The JSON fields that costed runs and spend records share. Text that is not known is left out. */
final class RunFields {
    private static final byte[] RUN_ID = JsonBytes.piece("\"run_id\":\"");
    private static final byte[] FINISHED_AT = JsonBytes.piece("\",\"finished_at\":\"");
    private static final byte[] DAY = JsonBytes.piece("\"day\":\"");
    private static final byte[] BYTES_SCANNED = next("bytes_scanned");
    private static final byte[] BYTES_BILLED = next("bytes_billed");
    private static final byte[] COST = next("cost");
    private static final byte[] BLOCKS_READ = next("blocks_read");
    private static final byte[] BLOCKS_TOTAL = next("blocks_total");
    private static final byte[] WORK = next("work_ms");
    private static final byte[] REPORTED = next("checked_bytes_reported");
    private static final byte[] MODELLED = next("checked_bytes_modelled");

    private static final Cache<Profile, byte[]> PROFILES = Caffeine.newBuilder()
            .maximumSize(PackedProfiles.REMEMBERED)
            .executor(Runnable::run)
            .build();

    private RunFields() {}

    static JsonBytes append(JsonBytes out, CostedRun run) {
        out.add(RUN_ID).escaped(run.id());
        out.add(FINISHED_AT).day(run.utcDay()).timeOfDay(run.finishedAt());
        return append(out.add('"').add(','), run.day(), run.profile(), run.usage());
    }

    static JsonBytes append(JsonBytes out, LocalDate day, Profile profile, Usage usage) {
        out.add(DAY).day(day).add('"').add(PROFILES.get(profile, RunFields::fieldsOf));
        out.add(BYTES_SCANNED).number(usage.bytesScanned());
        out.add(BYTES_BILLED).number(usage.bytesBilled());
        out.add(COST).add(JsonBytes.piece(usage.cost().dollars().toPlainString()));
        out.add(BLOCKS_READ).number(usage.blocksRead());
        out.add(BLOCKS_TOTAL).number(usage.blocksTotal());
        if (usage.workMillis() != 0) {
            out.add(WORK).number(usage.workMillis());
        }
        if (!usage.check().isNone()) {
            out.add(REPORTED).number(usage.check().reported());
            out.add(MODELLED).number(usage.check().modelled());
        }
        return out;
    }

    private static byte[] next(String field) {
        return JsonBytes.piece(",\"" + field + "\":");
    }

    /** A profile's fields with a comma in front, ready to follow another field. */
    private static byte[] fieldsOf(Profile profile) {
        String object = new String(JsonRecords.write(out -> write(out, profile)), UTF_8);
        return JsonBytes.piece(object.substring(object.indexOf(','), object.length() - 1));
    }

    private static void write(JsonGenerator out, Profile profile) throws IOException {
        out.writeStringField("warehouse", profile.warehouse());
        write(out, profile.attribution());
        writeIfKnown(out, "pattern", profile.shape().pattern());
        JsonRecords.writeTexts(out, "tables", profile.shape().tables());
        out.writeBooleanField("sql_read", profile.shape().understood());
        out.writeStringField("basis", profile.evidence().basis().label());
        out.writeStringField("priced_by", profile.evidence().name().toLowerCase(Locale.ROOT));
        writeIfKnown(out, "reason", profile.reason());
    }

    static CostedRun run(JsonNode fields) {
        return new CostedRun(
                fields.required("run_id").asText(),
                Instant.parse(fields.required("finished_at").asText()).toEpochMilli(),
                day(fields),
                profile(fields),
                usage(fields, 1));
    }

    static LocalDate day(JsonNode fields) {
        return LocalDate.parse(fields.required("day").asText());
    }

    static Profile profile(JsonNode fields) {
        Attribution who = new Attribution(
                constant(Attribution.Source.class, fields.required("attributed_by")),
                constant(Attribution.Kind.class, fields.required("run_kind")),
                fields.path("dashboard").asText(),
                fields.path("tile").asText(),
                fields.path("user").asText(),
                fields.path("project").asText(),
                fields.path("labels")
                        .propertyStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, label -> label.getValue().asText())),
                fields.has("supplied") ? PackedProfiles.dimensions(JsonRecords.texts(fields, "supplied")) : Set.of());
        QueryShape shape = new QueryShape(
                fields.path("pattern").asText(),
                JsonRecords.texts(fields, "tables"),
                fields.required("sql_read").asBoolean());
        return new Profile(
                fields.required("warehouse").asText(),
                who,
                shape,
                constant(Evidence.class, fields.required("priced_by")),
                fields.path("reason").asText());
    }

    static Usage usage(JsonNode fields, long runs) {
        return new Usage(
                runs,
                fields.required("bytes_scanned").asLong(),
                fields.required("bytes_billed").asLong(),
                Money.of(fields.required("cost").decimalValue()),
                fields.required("blocks_read").asLong(),
                fields.required("blocks_total").asLong(),
                fields.path("work_ms").asLong(),
                new Usage.ModelCheck(
                        fields.path("checked_bytes_reported").asLong(),
                        fields.path("checked_bytes_modelled").asLong()));
    }

    private static void write(JsonGenerator out, Attribution who) throws IOException {
        writeIfKnown(out, "dashboard", who.dashboard());
        writeIfKnown(out, "tile", who.tile());
        writeIfKnown(out, "user", who.user());
        writeIfKnown(out, "project", who.project());
        if (!who.labels().isEmpty()) {
            out.writeObjectFieldStart("labels");
            for (Map.Entry<String, String> label : who.labels().entrySet()) {
                out.writeStringField(label.getKey(), label.getValue());
            }
            out.writeEndObject();
        }
        out.writeStringField("attributed_by", who.source().name().toLowerCase(Locale.ROOT));
        out.writeStringField("run_kind", who.kind().name().toLowerCase(Locale.ROOT));
        if (!who.supplied().isEmpty()) {
            JsonRecords.writeTexts(out, "supplied", who.suppliedNames());
        }
    }

    private static <E extends Enum<E>> E constant(Class<E> type, JsonNode name) {
        return Enum.valueOf(type, name.asText().toUpperCase(Locale.ROOT));
    }
}
