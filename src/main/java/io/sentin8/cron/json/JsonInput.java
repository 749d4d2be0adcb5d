package io.sentin8.cron.json;

import io.sentin8.cron.problem.Problem;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads a caller's JSON into maps, lists, strings, booleans and {@link JsonNumber}s. A {@code payload} member stays
 * text, so that memory grows with the size of a body and not with the number of values in it.
 */
public final class JsonInput {
    public static final int MAX_BYTES = 16 << 20;

    private static final int MAX_VALUES = 100_000;
    private static final int MAX_DEPTH = 8;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(MAX_BYTES)
                    .maxNameLength(Payload.MAX_BYTES)
                    .build())
            .build();

    private final JsonParser parser;
    private final boolean request;
    private int values;

    private JsonInput(JsonParser parser, boolean request) {
        this.parser = parser;
        this.request = request;
    }

    /** The members of a request body. An empty body has none. */
    public static Map<String, @Nullable Object> object(byte[] body) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), body)) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                return new LinkedHashMap<>();
            }
            if (first != JsonToken.START_OBJECT) {
                throw Problem.invalid("body", "must be a JSON object");
            }
            Map<String, @Nullable Object> members = new JsonInput(parser, true).members("", true);
            if (parser.nextToken() != null) {
                throw Problem.invalid("body", "has more text after its JSON object" + at(parser.currentLocation()));
            }
            return members;
        } catch (JacksonException malformed) {
            throw refusal("body", malformed);
        }
    }

    /** A payload that stands alone. A blank one is none. */
    public static Payload payload(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            Payload payload =
                    parser.nextToken() == null ? Payload.NONE : new JsonInput(parser, true).payloadAt("payload");
            if (parser.nextToken() != null) {
                throw Problem.invalid("payload", "has more text after its JSON value" + at(parser.currentLocation()));
            }
            return payload;
        } catch (JacksonException malformed) {
            throw refusal("payload", malformed);
        }
    }

    /** One of the service's own answers, as a client would read it. */
    public static Map<String, @Nullable Object> answer(Object answer) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), Json.text(answer))) {
            parser.nextToken();
            return new JsonInput(parser, false).members("", true);
        }
    }

    /** The parser's own hints speak of its switches and of where it reads from. */
    private static Problem refusal(String field, JacksonException malformed) {
        String cause =
                malformed.getOriginalMessage().replaceAll("(?s)(: enable|\\s*\\([^(]*(Feature|Source:|`)).*", "");
        return Problem.invalid(field, "is not valid JSON" + at(malformed.getLocation()) + ": " + cause);
    }

    public static @Nullable Object tree(Payload payload) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), payload.text())) {
            parser.nextToken();
            return new JsonInput(parser, false).value("");
        }
    }

    private static String at(@Nullable TokenStreamLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private @Nullable Object value(String path) {
        if (request && ++values > MAX_VALUES) {
            throw Problem.invalid("body", "must have at most 100,000 values outside its payloads");
        }
        if (request && parser.streamReadContext().getNestingDepth() > MAX_DEPTH) {
            throw Problem.invalid(path, "is nested too deep: only a payload may go past " + MAX_DEPTH + " levels");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> members(path + ".", request && path.endsWith("]"));
            case START_ARRAY -> items(path);
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonNumber(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private Map<String, @Nullable Object> members(String prefix, boolean mayHavePayload) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            String path = request ? prefix + Fields.shortened(name) : "";
            boolean isNull = parser.nextToken() == JsonToken.VALUE_NULL;
            members.put(name, mayHavePayload && !isNull && name.equals("payload") ? payloadAt(path) : value(path));
        }
        return members;
    }

    private List<@Nullable Object> items(String path) {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(request ? path + "[" + items.size() + "]" : ""));
        }
        return items;
    }

    private Payload payloadAt(String path) {
        StringWriter compact = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), compact)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth > Payload.MAX_DEPTH) {
                    throw Problem.invalid(path, "must be nested at most " + Payload.MAX_DEPTH + " deep");
                }
                if (token.isNumeric()) {
                    out.writeNumber(parser.getString());
                } else {
                    out.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return Fields.parse(path, compact.toString(), Payload::checked);
    }
}
