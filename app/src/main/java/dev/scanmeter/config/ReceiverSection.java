package dev.scanmeter.config;

import dev.scanmeter.config.ReceiverSettings.Kind;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The entries of {@code receivers}. No error shows a URL or a header's value, even one that is written in the file. */
final class ReceiverSection {
    private static final List<String> KEYS = List.of("name", "slack", "webhook", "alertmanager", "headers");
    private static final String ALERTMANAGER_PATH = "/api/v2/alerts";
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]+");
    private static final Set<String> CLIENTS_OWN_HEADERS =
            Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    private ReceiverSection() {}

    /** All of them. Two with one URL are refused, since each alert would arrive there twice. */
    static List<ReceiverSettings> readAll(Section root) {
        root.distinct("receivers", "name", ReceiverSection::read, ReceiverSettings::name);
        return root.distinct(
                "receivers",
                "URL",
                ReceiverSection::read,
                receiver -> receiver.url().toString());
    }

    private static ReceiverSettings read(Setting entry) {
        Section receiver = entry.section(KEYS);
        List<Kind> kinds = Arrays.stream(Kind.values())
                .filter(kind -> receiver.optional(kind.key()).isPresent())
                .toList();
        if (kinds.size() != 1) {
            throw entry.error("a receiver needs exactly one of slack, webhook and alertmanager, with its URL");
        }
        Kind kind = kinds.get(0);
        URI url = Values.url(receiver.required(kind.key()));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (url.getUserInfo() != null) {
            byte[] login = url.getUserInfo().getBytes(StandardCharsets.UTF_8);
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        receiver.optional("headers")
                .ifPresent(all -> all.entries().forEach((name, value) -> headers.put(name, headerValue(value))));
        return new ReceiverSettings(receiver.required("name").name(), kind, endpoint(kind, url), headers);
    }

    /** An Alertmanager may be given by its own address or by that of its API. */
    private static URI endpoint(Kind kind, URI url) {
        String path = url.getRawPath();
        if (kind == Kind.ALERTMANAGER) {
            path = path.replaceFirst("(/api/v[12](/alerts)?)?/*$", "") + ALERTMANAGER_PATH;
        }
        String port = url.getPort() < 0 ? "" : ":" + url.getPort();
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        return URI.create(url.getScheme() + "://" + url.getHost() + port + path + query);
    }

    private static String headerValue(Setting header) {
        if (!HEADER_NAME.matcher(header.key()).matches()) {
            throw header.error("a header must be written as \"Name: value\", with a space after the colon");
        }
        if (CLIENTS_OWN_HEADERS.contains(header.key().toLowerCase(Locale.ROOT))) {
            throw header.error("the header " + header.key() + " cannot be set");
        }
        String value = header.text().strip();
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw header.error("the header " + header.key() + " must be one line of ASCII text, and not empty");
        }
        return value;
    }
}
