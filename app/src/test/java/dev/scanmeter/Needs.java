package dev.scanmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Skips a test, with the reason, on a machine that lacks what it needs. In CI it fails instead. */
public final class Needs {
    private Needs() {}

    /** The first of these names that is on the PATH. */
    public static Path program(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), names[0] + " is not installed");
        return found.orElseThrow();
    }

    public static void that(boolean available, String otherwise) {
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(available)
                    .as(otherwise + ", and no test is skipped in CI")
                    .isTrue();
        }
        assumeTrue(available, otherwise);
    }
}
