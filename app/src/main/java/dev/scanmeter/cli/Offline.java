package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.budget.AlertBook;
import dev.scanmeter.budget.AlertRules;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.RunCounter;
import dev.scanmeter.ledger.Settler;
import dev.scanmeter.ledger.Total;
import dev.scanmeter.logs.LogFile;
import dev.scanmeter.logs.RunReader;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.pipeline.CostStage;
import dev.scanmeter.pipeline.LedgerStage;
import dev.scanmeter.pipeline.OfflineLoop;
import dev.scanmeter.report.Question;
import dev.scanmeter.report.Sites;
import dev.scanmeter.report.SpendStore;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.State;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers a question from log files, with the monitor's own stages, state and queries, in scratch databases. */
final class Offline {
    private Offline() {}

    static JsonNode answer(
            Question question,
            Configuration configuration,
            List<Path> files,
            @Nullable YearMonth month,
            Rejections rejections) {
        Set<String> labelKeys = new HashSet<>(configuration.labelKeys());
        labelKeys.addAll(question.labelKeys());
        AlertRules rules = question.needsAlerts()
                ? configuration.alerts()
                : configuration.alerts().emptied();
        Catalogs catalogs = Catalogs.load(configuration);
        try (SpendStore store = SpendStore.temporary();
                ScratchStore scratch = new ScratchStore()) {
            State state = new State(scratch, Generation.FIRST);
            // Every run is listed, and not only the costliest of each day.
            Consumer<CostedRun> runs = question.listsRuns() ? store::put : run -> {};
            Consumer<Total> totals = total -> {
                if (!(total instanceof Total.Costliest)) {
                    store.put(total);
                }
            };
            Settler settler = new Settler(state.settling(), rules::singlesOut, runs);
            try (OfflineLoop loop = new OfflineLoop(
                    new CostStage(configuration, labelKeys),
                    catalogs,
                    new RunCounter(
                            state.runs(), Runtime.getRuntime().maxMemory() / 4, rules::singlesOut, runs, settler::add),
                    settler,
                    new LedgerStage(
                            state.ledger(),
                            state.budgets(),
                            rules,
                            totals,
                            new AlertBook(state.alerts(), configuration.zone(), rules.notifyLate(), store::put)),
                    rejections::add,
                    question.needsSamples())) {
                RunReader reader = new RunReader(configuration.zone(), configuration.logFormats());
                for (Path path : files) {
                    try (LogFile file = LogFile.open(path, month, reader)) {
                        file.forEach(loop::accept);
                    }
                }
                loop.drain();
            }
            return store.read(spending -> question.answer(spending, new Sites(configuration, catalogs::of)));
        }
    }
}
