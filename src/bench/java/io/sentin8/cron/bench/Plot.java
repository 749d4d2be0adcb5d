package io.sentin8.cron.bench;

import java.util.List;
import java.util.Map;

/** Horizontal bars, one panel under another. The product's bars are in colour. */
final class Plot {
    record Panel(String title, Map<String, Double> bars) {}

    private static final int ROW = 24;
    private static final int LABEL = 260;
    private static final int LONGEST = 380;

    private Plot() {}

    static String svg(List<Panel> panels) {
        StringBuilder shapes = new StringBuilder();
        int y = 0;
        for (Panel panel : panels) {
            y += ROW + 8;
            shapes.append("<text x='12' y='%d' font-weight='bold'>%s</text>\n".formatted(y, panel.title()));
            double most = panel.bars().values().stream().max(Double::compare).orElse(1.0);
            for (Map.Entry<String, Double> bar : panel.bars().entrySet()) {
                y += ROW;
                long width = Math.max(1, Math.round(LONGEST * bar.getValue() / most));
                shapes.append("<text x='%d' y='%d' text-anchor='end'>%s</text>".formatted(LABEL - 8, y, bar.getKey()))
                        .append("<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>"
                                .formatted(
                                        LABEL,
                                        y - 13,
                                        width,
                                        bar.getKey().startsWith("Sentin8") ? "#1f6feb" : "#9aa4af"))
                        .append("<text x='%d' y='%d'>%s</text>\n"
                                .formatted(LABEL + width + 6, y, Report.number(bar.getValue())));
            }
        }
        return "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' font-family='sans-serif' font-size='13'>\n"
                        .formatted(y + ROW)
                + "<rect width='100%' height='100%' fill='white'/>\n" + shapes + "</svg>\n";
    }
}
