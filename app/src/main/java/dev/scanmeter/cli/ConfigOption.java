package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where the configuration is. */
final class ConfigOption {
    private static final String NAME = "--config";

    @Spec
    private CommandSpec command;

    @Option(
            names = NAME,
            paramLabel = "FILE",
            defaultValue = "${env:SCANMETER_CONFIG}",
            description = "The YAML configuration (default: $$SCANMETER_CONFIG). With none, list prices apply.")
    private @Nullable Path file;

    boolean isGiven() {
        return chosen().isPresent();
    }

    Configuration load() {
        return chosen().map(Configuration::load).orElseGet(Configuration::defaults);
    }

    private Optional<Path> chosen() {
        return Optional.ofNullable(TypedOptions.last(command, NAME, file));
    }
}
