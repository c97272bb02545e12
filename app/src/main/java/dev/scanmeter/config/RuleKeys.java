package dev.scanmeter.config;

import dev.scanmeter.budget.Blindness;
import dev.scanmeter.budget.Limit;
import dev.scanmeter.budget.Scopes;
import dev.scanmeter.budget.Unit;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The keys that budgets and the other alert rules share. */
final class RuleKeys {
    private final List<String> receivers;
    private final Set<String> names = new HashSet<>(Set.of(Blindness.RULE));

    RuleKeys(List<String> receivers) {
        this.receivers = List.copyOf(receivers);
    }

    String name(Section rule) {
        Setting setting = rule.required("name");
        if (setting.name().contains("/")) {
            throw setting.error("a name cannot hold a /, which separates the parts of an alert's key");
        }
        if (!names.add(setting.name().toLowerCase(Locale.ROOT))) {
            throw setting.error(
                    "this entry has the same name as another budget or alert, or as the section " + Blindness.RULE);
        }
        return setting.name();
    }

    /** Every receiver, unless the rule lists some, or none. */
    List<String> receivers(Section rule) {
        return rule.optional("notify").isEmpty()
                ? receivers
                : rule.items("notify").stream().map(this::receiver).distinct().toList();
    }

    static Scopes scopes(Section rule, Optional<Dimension> usualEach) {
        List<Condition> where = new ArrayList<>();
        rule.optional("where")
                .ifPresent(conditions -> conditions.entries().forEach((dimension, keys) -> {
                    for (Setting key : keys.hasValue() ? keys.items() : List.of(keys)) {
                        String text = dimension + "=" + key.name();
                        where.add(key.checkedBy(() -> Condition.parse(text)));
                    }
                }));
        return new Scopes(
                rule.optional("each").map(RuleKeys::each).orElse(usualEach).orElse(null), where);
    }

    /** Dollars, or bytes where it ends in a unit of size. */
    static Limit limit(Setting setting) {
        Limit limit = setting.name().matches("(?i).*(b|bytes)")
                ? new Limit(Unit.BYTES, Values.bytes(setting))
                : new Limit(Unit.USD, Unit.USD.amountOf(Values.dollars(setting)));
        if (limit.amount() == 0) {
            throw setting.error(setting.key() + " must be above 0");
        }
        return limit;
    }

    private String receiver(Setting setting) {
        return receivers.stream()
                .filter(setting.name()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> setting.error("notify names a receiver that is not under receivers"
                        + (receivers.isEmpty() ? "" : "; those are " + String.join(", ", receivers))));
    }

    private static Optional<Dimension> each(Setting setting) {
        Optional<Dimension> each = setting.as(
                "total, " + Dimension.NAMES,
                text -> text.equalsIgnoreCase("total")
                        ? Optional.empty()
                        : Optional.of(Dimension.named(text).orElseThrow(Values::unexpected)));
        if (each.equals(Optional.of(Dimension.of(Dimension.Kind.TABLE)))) {
            throw setting.error(
                    "a run can read several tables, so each cannot be table; name one with where: {table: NAME}");
        }
        return each;
    }
}
