package dev.scanmeter.stream;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.Options;

/** The counted runs' chunks are large and never rewritten, so they go in files that compaction does not copy. */
public final class RocksSettings implements RocksDBConfigSetter {
    private static final int SMALLEST_BLOB = 16 * 1024;

    /** For Streams, which makes it by reflection. */
    public RocksSettings() {}

    @Override
    public void setConfig(String store, Options options, Map<String, Object> settings) {
        if (store.equals(CountTask.STORE)) {
            options.setEnableBlobFiles(true).setMinBlobSize(SMALLEST_BLOB);
        }
    }

    @Override
    public void close(String store, Options options) {}
}
