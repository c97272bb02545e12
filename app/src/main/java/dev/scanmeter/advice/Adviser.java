package dev.scanmeter.advice;

import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Money;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Applies fixes one after another, each to what the last has left of the real bill: first the rewrites that keep what
 * a tile shows, then a query's other fixes, then those of tables and warehouses.
 *
 * @param leastAMonth a finding that saves less is not made, and so takes nothing from later ones
 */
public record Adviser(List<QueryRule> queryRules, List<WorkloadRule> workloadRules, Money leastAMonth) {
    private static final Set<Engine> BILL_TIME = Set.of(Engine.SNOWFLAKE, Engine.DATABRICKS);

    private record Outcome(Advice.Reviewed reviewed, Case remains) {}

    public Advice advise(Workload workload) {
        double months = workload.months();
        List<Advice.Realised> realised = Replacements.in(workload.queries());
        Set<Query> replaced = Collections.newSetFromMap(new IdentityHashMap<>());
        realised.forEach(change -> replaced.add(change.before()));
        List<Outcome> outcomes = workload.queries().parallelStream()
                .map(query -> Case.of(query, months))
                .map(start -> replaced.contains(start.query())
                        ? new Outcome(new Advice.Reviewed(start, List.of(), "Its SQL has since been replaced."), start)
                        : review(start))
                .toList();
        List<Case> remains = new ArrayList<>(outcomes.stream()
                .map(Outcome::remains)
                .filter(left -> !replaced.contains(left.query()))
                .toList());
        List<Finding> general = new ArrayList<>();
        workload.whole()
                .ifPresent(whole -> workloadRules.forEach(rule -> general.addAll(
                        priced(rule.id(), rule.review(workload, whole, List.copyOf(remains)), remains, months))));
        return new Advice(outcomes.stream().map(Outcome::reviewed).toList(), general, realised);
    }

    private Outcome review(Case start) {
        List<Finding> findings = new ArrayList<>();
        List<QueryRule> unspent = new ArrayList<>(queryRules);
        Case query = start;
        for (QueryRule rule : queryRules) {
            Optional<Proposal> rewrite = rule.mayRewrite()
                    ? rule.review(query).filter(proposal -> proposal.change() == Proposal.Change.REWRITE)
                    : Optional.empty();
            if (rewrite.isPresent()) {
                query = apply(rule, rewrite.get(), query, findings);
                unspent.remove(rule);
            }
        }
        Case rewritten = query;
        for (QueryRule rule : unspent) {
            Optional<Proposal> proposal = rule.review(query);
            if (proposal.isPresent()) {
                boolean isLateRewrite = proposal.get().change() == Proposal.Change.REWRITE && query.equals(rewritten);
                query = apply(rule, proposal.get(), query, findings);
                rewritten = isLateRewrite ? query : rewritten;
            }
        }
        return new Outcome(new Advice.Reviewed(rewritten, findings, findings.isEmpty() ? verdictOn(start) : ""), query);
    }

    private Case apply(QueryRule rule, Proposal proposal, Case query, List<Finding> findings) {
        Case after = query.after(proposal.shareKept());
        Money saving = new Money(query.remaining().nanos() - after.remaining().nanos());
        if (saving.nanos() / query.months() < leastAMonth.nanos()) {
            return query;
        }
        findings.add(new Finding(
                rule.id(),
                hedged(proposal, query.site()),
                query.site().warehouse().name(),
                query.sql(),
                saving,
                Money.ZERO));
        boolean changesSql = proposal.change() == Proposal.Change.REWRITE
                && !proposal.remedy().sql().isEmpty();
        return changesSql ? after.rewritten(proposal.remedy().sql()) : after;
    }

    /** Prices one rule's proposals, and takes their savings off the queries that remain. */
    private List<Finding> priced(String rule, List<WorkloadRule.Broad> proposals, List<Case> remains, double months) {
        IdentityHashMap<Query, Integer> places = new IdentityHashMap<>();
        remains.forEach(query -> places.put(query.query(), places.size()));
        List<Finding> findings = new ArrayList<>();
        for (WorkloadRule.Broad broad : proposals) {
            Map<Integer, Case> changed = new HashMap<>();
            long saving = 0;
            for (WorkloadRule.Effect effect : broad.effects()) {
                Integer place = places.get(effect.query().query());
                if (place != null) {
                    Case before = changed.getOrDefault(place, remains.get(place));
                    changed.put(place, before.after(effect.shareKept()));
                    saving += before.remaining().nanos()
                            - Math.round(before.remaining().nanos() * Math.max(0, effect.shareKept()));
                }
            }
            Money net = new Money(Math.max(0, saving));
            if (net.nanos() / months + broad.storageAMonth().nanos() >= leastAMonth.nanos()) {
                changed.forEach(remains::set);
                findings.add(new Finding(
                        rule,
                        hedged(broad.proposal(), broad.site()),
                        broad.site().warehouse().name(),
                        "",
                        net,
                        broad.storageAMonth()));
            }
        }
        return findings;
    }

    /** Where time is billed, fewer bytes need not mean as much less money. */
    private static Proposal hedged(Proposal proposal, Site site) {
        return BILL_TIME.contains(site.engine())
                        || site.warehouse().rates().stream()
                                .anyMatch(rate -> rate.perCpuHour() != null
                                        || rate.perSlotHour() != null
                                        || rate.perCredit() != null
                                        || rate.fixedPerMonth() != null)
                ? proposal.estimated()
                : proposal;
    }

    private static String verdictOn(Case query) {
        Explanation explanation = query.explanation();
        if (query.query().isMasked()) {
            return "Its literals are masked, so its SQL is not reviewed: use 'advise --from' on the log, or 'explain'.";
        }
        if (query.sql().isEmpty()) {
            return "The log does not give its whole SQL.";
        }
        if (!explanation.costing().shape().understood()) {
            return "Its SQL could not be read.";
        }
        if (!explanation.unknownTables().isEmpty()) {
            return "Its SQL shows no fault, but the metadata of " + String.join(", ", explanation.unknownTables())
                    + " is not configured.";
        }
        boolean readsAll = !explanation.tables().isEmpty()
                && explanation.tables().stream().allMatch(table -> table.blocksRead() == table.blocks());
        return readsAll ? "It needs its full scan." : "Nothing is worth changing.";
    }
}
