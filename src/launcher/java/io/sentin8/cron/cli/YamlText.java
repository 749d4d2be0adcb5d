package io.sentin8.cron.cli;

import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes what {@link YamlFile} reads. */
final class YamlText extends StandardRepresenter {
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();

    private YamlText() {
        super(SETTINGS);
    }

    static String of(Object value) {
        return new Dump(SETTINGS, new YamlText()).dumpToString(value);
    }

    /** {@link Terminal} escapes a tab and its like, and YAML reads an escape only in double quotes. */
    @Override
    protected Node representScalar(Tag tag, String value, ScalarStyle style) {
        boolean printable =
                value.lines().allMatch(line -> Terminal.printable(line).equals(line));
        return super.representScalar(tag, value, printable ? style : ScalarStyle.DOUBLE_QUOTED);
    }
}
