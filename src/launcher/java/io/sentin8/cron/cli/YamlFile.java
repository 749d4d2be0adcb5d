package io.sentin8.cron.cli;

import io.sentin8.cron.json.JsonInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.resolver.CoreScalarResolver;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Parses YAML 1.2, and so JSON, into values that know their lines. */
final class YamlFile {
    private static final int MOST_VALUES = 2_000_000;

    /** The library's merging would hide a duplicate key, so {@link YamlValue} merges. */
    private static final class UnmergedSchema extends CoreSchema {
        @Override
        public ScalarResolver getScalarResolver() {
            return new CoreScalarResolver(false);
        }
    }

    private final Input input;
    private long values;
    private long characters;

    private YamlFile(Input input) {
        this.input = input;
    }

    /** The documents that are not empty. */
    static List<YamlValue> documents(Input input) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new UnmergedSchema())
                .setCodePointLimit(JsonInput.MAX_BYTES)
                .setBufferSize(input.text().length() + 1) // refills are quadratic in a long scalar
                .setMaxAliasesForCollections(Integer.MAX_VALUE) // what they expand to is bounded instead
                .build();
        YamlFile file = new YamlFile(input);
        List<YamlValue> documents = new ArrayList<>();
        try {
            new Compose(settings)
                    .composeAllFromString(input.text())
                    .forEach(node -> documents.add(new YamlValue(file, node, 0)));
        } catch (MarkedYamlEngineException malformed) {
            throw file.explained(malformed);
        } catch (ReaderException control) {
            int at = Math.max(0, input.text().indexOf(control.getCodePoint()));
            throw input.refusal(input.lineAt(at), "has a control character; write it as an escape, in double quotes");
        } catch (YamlEngineException malformed) {
            throw new Stop(Exit.REFUSED, input.name() + ": is not valid YAML: " + malformed.getMessage());
        } catch (StackOverflowError deep) {
            throw new Stop(Exit.REFUSED, input.name() + ": is nested too deep");
        }
        return documents.stream().filter(document -> !document.isNull()).toList();
    }

    static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    private Stop explained(MarkedYamlEngineException malformed) {
        int line = line(malformed.getProblemMark());
        int start = line(malformed.getContextMark());
        String context = malformed.getContextMark().isPresent() && start != line
                ? " (" + malformed.getContext() + " from line " + start + ")"
                : "";
        return input.refusal(
                line, "is not valid YAML or JSON: " + malformed.getProblem().strip() + context + hint(line));
    }

    private String hint(int line) {
        String text = input.text().lines().skip(line - 1L).findFirst().orElse("");
        if (text.matches(" *\t.*")) {
            return "; indent with spaces, not tabs";
        }
        if (text.matches(".*[:,\\[-]\\s*[*@][^\"']*")) {
            return "; a value that starts with * or @ needs quotes, as in \"*/5 * * * *\"";
        }
        if (text.startsWith("```")) {
            return "; take the Markdown fence away";
        }
        if (text.contains("{{")) {
            return "; render a template first";
        }
        int space = input.text().indexOf('\u00a0');
        return space < 0
                ? ""
                : "; line " + input.lineAt(space) + " has a no-break space, which YAML takes for a letter";
    }

    Input input() {
        return input;
    }

    /** Counts a value each time that an alias leads to it: a few lines can stand for gigabytes. */
    void visit(YamlValue value, int length) {
        characters += length;
        if (++values > MOST_VALUES || characters > 2L * JsonInput.MAX_BYTES) {
            throw value.refusal("is too large once its aliases are expanded");
        }
    }
}
