package dev.scanmeter.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** An option may come before a subcommand's word or after it, as in {@code tables --config FILE publish}. */
final class TypedOptions {
    private TypedOptions() {}

    /** The value that was typed last, and the fallback if none was. */
    static <T> @Nullable T last(CommandSpec command, String option, @Nullable T fallback) {
        for (CommandLine level = command.commandLine(); level != null; level = level.getParent()) {
            if (level.getParseResult().hasMatchedOption(option)) {
                return level.getParseResult().matchedOptionValue(option, fallback);
            }
        }
        return fallback;
    }
}
