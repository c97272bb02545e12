package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the configuration is. */
final class ConfigOption {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            defaultValue = "${env:SCANMETER_CONFIG}",
            description = "The YAML configuration (default: $$SCANMETER_CONFIG). With none, list prices apply.")
    private @Nullable Path file;

    boolean isGiven() {
        return file != null;
    }

    Configuration load() {
        return file == null ? Configuration.defaults() : Configuration.load(file);
    }
}
