package dev.scanmeter.catalog.parquet;

import dev.scanmeter.model.InputException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;

/** Opens a Parquet file, and turns the library's many ways of failing into one sentence. */
public final class ParquetFile {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();
    private static final ParquetMetadataConverter FOOTERS = new ParquetMetadataConverter();

    private ParquetFile() {}

    /** What is done with the open file. */
    public interface Reading<T> {
        T from(ParquetFileReader reader) throws IOException;
    }

    private interface Step<T> {
        T take() throws IOException;
    }

    public static <T> T read(Path file, Reading<T> reading) {
        ParquetReadOptions options = ParquetReadOptions.builder()
                .withCodecFactory(new PageCodecs(file))
                .build();
        return explained(file, () -> {
            try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
                return reading.from(reader);
            }
        });
    }

    /** Takes two reads. The library's reader takes a dozen calls to the system, and is costly to set up. */
    static <T> T readFooter(Path file, Function<ParquetMetadata, T> reading) {
        return explained(
                file,
                () -> reading.apply(FOOTERS.readParquetMetadata(
                        new ByteArrayInputStream(footer(file)), ParquetMetadataConverter.NO_FILTER)));
    }

    private static byte[] footer(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long end = channel.size() - TAIL_BYTES;
            byte[] tail = bytesAt(channel, end, TAIL_BYTES);
            int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
            String magic = new String(tail, Integer.BYTES, MAGIC.length(), StandardCharsets.US_ASCII);
            if (magic.equals(ENCRYPTED_MAGIC)) {
                throw new ParquetCryptoRuntimeException("The footer is encrypted.");
            }
            if (!magic.equals(MAGIC) || length <= 0 || length > end - MAGIC.length()) {
                throw new IOException("The file does not end in a footer.");
            }
            return bytesAt(channel, end - length, length);
        }
    }

    private static byte[] bytesAt(FileChannel channel, long start, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, start + bytes.position()) < 0) {
                throw new EOFException();
            }
        }
        return bytes.array();
    }

    private static <T> T explained(Path file, Step<T> step) {
        try {
            return step.take();
        } catch (InputException e) {
            throw e;
        } catch (ParquetCryptoRuntimeException e) {
            throw new InputException(file + " is encrypted, so its metadata cannot be read.", e);
        } catch (IOException | RuntimeException e) {
            String problem = Files.isReadable(file)
                    ? " is not a Parquet file, or is damaged or still being written."
                    : " is missing, or may not be read.";
            throw new InputException(file + problem, e);
        }
    }
}
