package dev.scanmeter.catalog.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg whole manifests and manifest lists, and never changes one. */
@FunctionalInterface
interface Storage extends FileIO {
    /** The content, or an {@link Unreadable}. */
    byte[] read(String location);

    static byte[] readFile(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    static Unreadable failure(Path path, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new Unreadable(path + " does not exist");
        }
        return new Unreadable(
                cause instanceof AccessDeniedException
                        ? "permission to read " + path + " is denied"
                        : "reading " + path + " failed (" + cause + ")");
    }

    static String fileName(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    @Override
    default InputFile newInputFile(String location) {
        byte[] content = read(location);
        requireWhole(content);
        return new InMemoryInputFile(location, content);
    }

    /** Avro would take a cut for the end of the records. A whole file ends in the marker that ends its header. */
    private static void requireWhole(byte[] avro) {
        // The header is passed over, since parsing its schema takes as long as reading a small manifest.
        BinaryDecoder header = DecoderFactory.get().binaryDecoder(avro, null);
        byte[] magic = new byte[DataFileConstants.MAGIC.length];
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        try {
            header.readFixed(magic);
            if (!Arrays.equals(magic, DataFileConstants.MAGIC)) {
                throw new IOException("It does not start as Avro does.");
            }
            for (long entries = header.skipMap(); entries > 0; entries = header.skipMap()) {
                for (long entry = 0; entry < entries; entry++) {
                    header.skipString();
                    header.skipBytes();
                }
            }
            header.readFixed(marker);
            if (!Arrays.equals(marker, Arrays.copyOfRange(avro, avro.length - marker.length, avro.length))) {
                throw new IllegalStateException("it is cut short");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("it is no Avro file", e);
        }
    }

    @Override
    default OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("Tables are only read.");
    }

    @Override
    default void deleteFile(String location) {
        throw new UnsupportedOperationException("Tables are only read.");
    }
}
