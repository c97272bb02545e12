package dev.scanmeter.stream;

import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Lets a processor empty its buffers inside the transaction that commits the offsets of what they hold. Streams
 * commits between punctuations, so buffers emptied on a timer lose runs in a crash. What it does before every commit
 * is flush its caches, so this store, which holds nothing, poses as one. That interface is not public API: this is
 * the only class that uses it, and the crash test guards it.
 */
final class CommitHook implements StateStore, CachedStateStore<Void, Void> {
    private final String name;
    private Runnable beforeCommit = () -> {};
    private boolean open;

    private CommitHook(String name) {
        this.name = name;
    }

    static StoreBuilder<CommitHook> named(String name) {
        return new Builder(name);
    }

    /** The action may forward records and write to stores, as the calling processor. Call this from its init. */
    void beforeEachCommit(ProcessorContext<?, ?> processorContext, Runnable action) {
        InternalProcessorContext<?, ?> context = (InternalProcessorContext<?, ?>) processorContext;
        ProcessorNode<?, ?, ?, ?> processor = Objects.requireNonNull(context.currentNode());
        beforeCommit = () -> {
            ProcessorNode<?, ?, ?, ?> node = context.currentNode();
            ProcessorRecordContext record = context.recordContext();
            context.setCurrentNode(processor);
            context.setRecordContext(
                    new ProcessorRecordContext(System.currentTimeMillis(), -1, -1, null, new RecordHeaders()));
            try {
                action.run();
            } finally {
                context.setCurrentNode(node);
                context.setRecordContext(record);
            }
        };
    }

    @Override
    public void flushCache() {
        beforeCommit.run();
    }

    /** The task is giving its work up uncommitted, so nothing more may go out. */
    @Override
    public void clearCache() {
        beforeCommit = () -> {};
    }

    @Override
    public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
        return false;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (key, value) -> {});
        open = true;
    }

    @Override
    public void close() {
        clearCache();
        open = false;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    private record Builder(String name) implements StoreBuilder<CommitHook> {
        @Override
        public CommitHook build() {
            return new CommitHook(name);
        }

        @Override
        public StoreBuilder<CommitHook> withCachingEnabled() {
            return this;
        }

        @Override
        public StoreBuilder<CommitHook> withCachingDisabled() {
            return this;
        }

        @Override
        public StoreBuilder<CommitHook> withLoggingEnabled(Map<String, String> config) {
            return this;
        }

        @Override
        public StoreBuilder<CommitHook> withLoggingDisabled() {
            return this;
        }

        @Override
        public Map<String, String> logConfig() {
            return Map.of();
        }

        @Override
        public boolean loggingEnabled() {
            return false;
        }
    }
}
