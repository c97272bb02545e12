package dev.scanmeter.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** The Compose file as it is written, so that tests run containers with its settings. */
final class ComposeFile {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path PATH = ROOT.resolve("docker-compose.yml");

    private ComposeFile() {}

    static JsonNode service(String name) {
        try {
            Map<String, Object> file = new Yaml().load(Files.readString(PATH));
            return Json.MAPPER.valueToTree(file).required("services").required(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String[] words(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toArray(String[]::new);
    }
}
