package dev.scanmeter.serve.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Json;
import java.util.regex.Pattern;

/** A message for Slack's incoming webhooks. It is all in {@code text}, the one field that their imitators share. */
final class SlackFormat {
    /** Other chat servers read a bare {@code @all} as a mention, and {@code [text](url)} as a link. */
    private static final Pattern MARKUP = Pattern.compile("(?<![\\p{L}\\p{N}])@|](?=\\()");

    private static final String ZERO_WIDTH_SPACE = "\u200b";

    private SlackFormat() {}

    static JsonNode body(Notice notice) {
        StringBuilder text = new StringBuilder(escaped(notice.headline()));
        notice.explanation().forEach(line -> text.append('\n').append(escaped(line)));
        text.append('\n').append(notice.link());
        text.append("\nAlert ").append(notice.alert().id());
        return Json.MAPPER
                .createObjectNode()
                .put("text", text.toString())
                .put("mrkdwn", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false);
    }

    private static String escaped(String text) {
        String plain = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return MARKUP.matcher(plain).replaceAll("$0" + ZERO_WIDTH_SPACE);
    }
}
