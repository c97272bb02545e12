package dev.scanmeter.stream;

import dev.scanmeter.wire.Message;
import java.time.Duration;
import java.util.Objects;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * The shell around a stage that works in batches: a batch is all that one transaction reads. The stage is made anew
 * in each {@code init}, so nothing on the heap outlives an aborted transaction.
 */
final class BatchingProcessor implements Processor<byte[], byte[], byte[], byte[]> {
    private static final Duration GATHERING = Duration.ofMillis(20);

    /** The work of one task. */
    interface Stage {
        void accept(Record<byte[], byte[]> record);

        /** Writes out all that it holds. It runs before every commit, and once soon after the start. */
        void drain();
    }

    /** Makes the stage for a task. */
    interface StageFactory {
        Stage open(Task task);
    }

    /** What a stage may use of its task. */
    record Task(ProcessorContext<byte[], byte[]> context) {
        /** The timestamp is the time of sending: a run's own time is in the payload, out of retention's sight. */
        void send(String output, Message message) {
            context.forward(new Record<>(message.key(), message.value(), context.currentSystemTimeMs()), output);
        }
    }

    private final String hook;
    private final Backlog backlog;
    private final StageFactory stages;
    private @Nullable Running running;

    BatchingProcessor(String hook, Backlog backlog, StageFactory stages) {
        this.hook = hook;
        this.backlog = backlog;
        this.stages = stages;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        Running started = new Running(context, stages.open(new Task(context)));
        context.<CommitHook>getStateStore(hook).beforeEachCommit(context, started::drain);
        started.askForCommit();
        running = started;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        Running current = Objects.requireNonNull(running);
        current.stage.accept(record);
        current.askForCommit();
    }

    private final class Running {
        private final ProcessorContext<byte[], byte[]> context;
        private final Stage stage;
        private @Nullable Cancellable timer;

        Running(ProcessorContext<byte[], byte[]> context, Stage stage) {
            this.context = context;
            this.stage = stage;
        }

        /** The timer runs only while there is something to commit, so an idle monitor writes nothing. */
        void askForCommit() {
            if (timer == null) {
                timer = context.schedule(GATHERING, PunctuationType.WALL_CLOCK_TIME, this::commitUnlessBehind);
            }
        }

        void drain() {
            stage.drain();
            if (timer != null) {
                timer.cancel();
                timer = null;
            }
        }

        private void commitUnlessBehind(long now) {
            if (!backlog.isPresent(now)) {
                context.commit();
            }
        }
    }
}
