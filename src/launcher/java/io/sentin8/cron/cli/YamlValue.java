package io.sentin8.cron.cli;

import io.sentin8.cron.json.JsonNumber;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.problem.InvalidValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A part of a YAML file. Its reader says which type it expects, so {@code 1.10} can stay text where text belongs. */
record YamlValue(YamlFile file, Node node, int depth) {
    private static final int MAX_DEPTH = 2 * Payload.MAX_DEPTH;
    private static final Set<Tag> CORE =
            Set.of(Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.MAP, Tag.SEQ, Tag.ENV_TAG);
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    int line() {
        return YamlFile.line(node.getStartMark());
    }

    Stop refusal(String cause) {
        return file.input().refusal(line(), cause);
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isScalar() {
        return node instanceof ScalarNode;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** The scalar as it was typed. */
    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw refusal("expected a single value here; quote text that starts with [ or {");
    }

    boolean flag() {
        if (!text().matches("(?i)true|false")) {
            throw refusal(InvalidValue.quote(text()) + " must be true or false");
        }
        return Boolean.parseBoolean(text());
    }

    List<YamlValue> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream().map(this::child).toList();
        }
        throw refusal("expected a list here");
    }

    /** A mapping's own keys win over merged ones, and an earlier merge over a later. */
    Map<String, YamlValue> members() {
        if (!(node instanceof MappingNode mapping)) {
            throw refusal("expected keys with values here");
        }
        Map<String, YamlValue> members = new LinkedHashMap<>();
        List<YamlValue> merged = new ArrayList<>();
        for (NodeTuple pair : mapping.getValue()) {
            YamlValue key = child(pair.getKeyNode());
            YamlValue value = child(pair.getValueNode());
            if (key.node instanceof ScalarNode scalar
                    && scalar.isPlain()
                    && key.text().equals("<<")) {
                merged.addAll(value.node instanceof SequenceNode ? value.items() : List.of(value));
            } else if (members.put(key.text(), value) != null) {
                throw key.refusal("the key " + InvalidValue.quote(key.text()) + " is given twice");
            }
        }
        merged.forEach(source -> source.members().forEach(members::putIfAbsent));
        return members;
    }

    /** What lies under these keys, unless it is absent or null. */
    Optional<YamlValue> at(String... keys) {
        Optional<YamlValue> found = Optional.of(this);
        for (String key : keys) {
            found = found.filter(YamlValue::isMapping)
                    .map(value -> value.members().get(key));
        }
        return found.filter(value -> !value.isNull());
    }

    /** As JSON, in which a scalar is text if its path, such as {@code .labels.team}, passes the test. */
    @Nullable
    Object json(String path, Predicate<String> isText) {
        if (!CORE.contains(node.getTag())) {
            throw refusal("the tag " + InvalidValue.quote(node.getTag().getValue())
                    + " has no meaning here; quote text that starts with !");
        }
        if (isMapping()) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            members().forEach((name, value) -> members.put(name, value.json(path + "." + name, isText)));
            return members;
        }
        if (!isScalar()) {
            List<@Nullable Object> items = new ArrayList<>();
            items().forEach(item -> items.add(item.json(path + "[]", isText)));
            return items;
        }
        if (isNull()) {
            return null;
        }
        if (node.getTag().equals(Tag.BOOL) && !isText.test(path)) {
            return flag();
        }
        boolean numeric = node.getTag().equals(Tag.INT) || node.getTag().equals(Tag.FLOAT);
        return numeric && !isText.test(path) ? new JsonNumber(digits()) : text();
    }

    private String digits() {
        String text = text();
        if (text.matches("[-+]?0\\d+")) {
            throw refusal(
                    InvalidValue.quote(text) + " could be decimal, octal or text; drop the leading zero, or quote it");
        }
        if (text.matches("0x\\p{XDigit}+|0o[0-7]+")) {
            return new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8).toString();
        }
        String json = text.replaceFirst("^\\+", "")
                .replaceFirst("^(-?)\\.(?=\\d)", "$10.")
                .replaceFirst("\\.(?=$|[eE])", ".0");
        if (!JSON_NUMBER.matcher(json).matches()) {
            throw refusal(InvalidValue.quote(text) + " is not a number that JSON has; quote it if it is text");
        }
        return json;
    }

    private YamlValue child(Node inner) {
        YamlValue child = new YamlValue(file, inner, depth + 1);
        if (depth >= MAX_DEPTH) {
            throw child.refusal("is nested too deep, or holds an alias of itself");
        }
        file.visit(child, inner instanceof ScalarNode scalar ? scalar.getValue().length() : 0);
        return child;
    }
}
