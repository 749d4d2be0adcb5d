package io.sentin8.cron.filter;

import io.sentin8.cron.json.ValueKind;
import java.util.List;

/**
 * One filter, as people are offered it.
 *
 * @param unset what holds without it, if it is a choice
 * @param rare whether a form may fold it away
 */
public record Filter(String name, String label, ValueKind kind, List<String> choices, String unset, boolean rare) {}
