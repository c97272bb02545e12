package dev.scanmeter.catalog.parquet;

import dev.scanmeter.catalog.lake.SafeBounds;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** What a stored value means under its column's logical type. */
public final class ParquetValues {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private ParquetValues() {}

    /** Empty for NaN, an infinity, text that is not UTF-8, and a type that SQL constants are not compared with. */
    public static Optional<Value> of(PrimitiveType type, Object stored) {
        if (stored instanceof Boolean flag) {
            return Optional.of(new Value.Bool(flag));
        }
        if (stored instanceof Binary bytes) {
            return ofBytes(type, bytes);
        }
        if (stored instanceof Float || stored instanceof Double) {
            return SafeBounds.ofFloatingPoint((Number) stored);
        }
        return ofInteger(type, ((Number) stored).longValue());
    }

    private static Optional<Value> ofInteger(PrimitiveType type, long number) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return Optional.of(new Value.Numeric(BigDecimal.valueOf(number, decimal.getScale())));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return Optional.of(new Value.Date(LocalDate.ofEpochDay(number)));
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            ChronoUnit unit = switch (timestamp.getUnit()) {
                case MILLIS -> ChronoUnit.MILLIS;
                case MICROS -> ChronoUnit.MICROS;
                case NANOS -> ChronoUnit.NANOS;
            };
            return Optional.of(new Value.Timestamp(Instant.EPOCH.plus(number, unit)));
        }
        if (meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
            long bits = integer.getBitWidth() == Long.SIZE ? number : Integer.toUnsignedLong((int) number);
            return Optional.of(new Value.Numeric(new BigDecimal(Long.toUnsignedString(bits))));
        }
        boolean plain = meaning == null || meaning instanceof IntLogicalTypeAnnotation;
        return plain ? Optional.of(Value.of(number)) : Optional.empty();
    }

    private static Optional<Value> ofBytes(PrimitiveType type, Binary bytes) {
        if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
            ByteBuffer parts = ByteBuffer.wrap(bytes.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
            Instant day = Instant.EPOCH.plus(parts.getInt(Long.BYTES) - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS);
            return Optional.of(new Value.Timestamp(day.plusNanos(parts.getLong(0))));
        }
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal && bytes.length() > 0) {
            return Optional.of(new Value.Numeric(new BigDecimal(new BigInteger(bytes.getBytes()), decimal.getScale())));
        }
        if (meaning instanceof StringLogicalTypeAnnotation || meaning instanceof EnumLogicalTypeAnnotation) {
            String text = bytes.toStringUsingUTF8();
            return Binary.fromString(text).equals(bytes) ? Optional.of(new Value.Text(text)) : Optional.empty();
        }
        return Optional.empty();
    }
}
