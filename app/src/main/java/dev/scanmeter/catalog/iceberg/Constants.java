package dev.scanmeter.catalog.iceberg;

import dev.scanmeter.catalog.lake.SafeBounds;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block.Bounds;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;

/** Iceberg's values as the constants that filters are compared with. */
final class Constants {
    private static final int NANOS_PER_MICRO = 1000;
    private static final Set<TypeID> TIMES = EnumSet.of(TypeID.DATE, TypeID.TIMESTAMP, TypeID.TIMESTAMP_NANO);
    private static final Set<TypeID> OTHERS = EnumSet.of(
            TypeID.BOOLEAN,
            TypeID.INTEGER,
            TypeID.LONG,
            TypeID.FLOAT,
            TypeID.DOUBLE,
            TypeID.DECIMAL,
            TypeID.STRING,
            TypeID.UUID);

    private Constants() {}

    static boolean exist(Type type) {
        return areTimes(type) || OTHERS.contains(type.typeId());
    }

    static boolean areTimes(Type type) {
        return TIMES.contains(type.typeId());
    }

    /** Empty for NaN, the infinities, and a time that is finer than a microsecond. */
    static Optional<Value> of(Type type, Object stored) {
        return switch (type.typeId()) {
            case BOOLEAN -> Optional.of(new Value.Bool((Boolean) stored));
            case INTEGER, LONG -> Optional.of(Value.of(((Number) stored).longValue()));
            case FLOAT, DOUBLE -> SafeBounds.ofFloatingPoint((Number) stored);
            case DECIMAL -> Optional.of(new Value.Numeric((BigDecimal) stored));
            case DATE -> Optional.of(new Value.Date(LocalDate.ofEpochDay((Integer) stored)));
            case TIMESTAMP -> Optional.of(micros((Long) stored));
            case TIMESTAMP_NANO ->
                Optional.of((Long) stored)
                        .filter(nanos -> nanos % NANOS_PER_MICRO == 0)
                        .map(nanos -> micros(nanos / NANOS_PER_MICRO));
            default -> Optional.of(new Value.Text(stored.toString()));
        };
    }

    /** Writers disagree on the order of UUIDs, so their bounds are not used. */
    static Optional<Bounds> bounds(Type type, ByteBuffer lower, ByteBuffer upper) {
        boolean wasDate = areTimes(type) && type.typeId() != TypeID.DATE && lower.remaining() == Integer.BYTES;
        if (!exist(type) || type.typeId() == TypeID.UUID || wasDate) {
            return Optional.empty();
        }
        Object min = Conversions.fromByteBuffer(type, lower);
        Object max = Conversions.fromByteBuffer(type, upper);
        if (type.typeId() == TypeID.TIMESTAMP_NANO) {
            return Optional.of(new Bounds(
                    micros(Math.floorDiv((Long) min, NANOS_PER_MICRO)),
                    micros(-Math.floorDiv(-(Long) max, NANOS_PER_MICRO))));
        }
        if (min instanceof Float low && max instanceof Float high) {
            return floatBounds(low, high);
        }
        return of(type, min).flatMap(low -> of(type, max).map(high -> new Bounds(low, high)));
    }

    private static Optional<Bounds> floatBounds(float min, float max) {
        if (!Float.isFinite(min) || !Float.isFinite(max)) {
            return Optional.empty();
        }
        return Optional.of(SafeBounds.ofFloats(new Bounds(
                new Value.Numeric(new BigDecimal(Float.toString(min))),
                new Value.Numeric(new BigDecimal(Float.toString(max))))));
    }

    private static Value micros(long sinceEpoch) {
        return new Value.Timestamp(Instant.EPOCH.plus(sinceEpoch, ChronoUnit.MICROS));
    }
}
