package io.sentin8.cron.settings;

import io.sentin8.cron.problem.InvalidValue;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Raw settings by their environment names ({@code CRON_DB_URL}). A blank value counts as unset. */
public record SettingSource(Function<String, @Nullable String> lookup) {
    /** A secret is taken exactly as given. */
    public Optional<String> secret(String name) {
        return Optional.ofNullable(lookup.apply(name)).filter(value -> !value.isBlank());
    }

    public Optional<String> text(String name) {
        return secret(name).map(String::strip);
    }

    public String required(String name, String meaning) {
        return text(name).orElseThrow(() -> new StartupRefusal(name + " is not set; it is " + meaning));
    }

    /** An HTTP address without its last slash. A bad one is not quoted, since it may hold a password. */
    public Optional<URI> url(String name) {
        return text(name).map(text -> {
            try {
                if (text.matches("(?i)https?://[^/?#@]+(/[^?#]*)?")) {
                    return new URI(text.replaceFirst("/+$", ""));
                }
                throw new URISyntaxException("", "not of that form");
            } catch (URISyntaxException malformed) {
                throw new StartupRefusal(name + " must be an http:// or https:// URL without credentials or a query");
            }
        });
    }

    /** Refuses a setting that means nothing without another. */
    public void needs(String name, String other) {
        if (text(name).isPresent() && text(other).isEmpty()) {
            throw new StartupRefusal(name + " is set, so " + other + " must be too");
        }
    }

    public int integer(String name, int min, int max, int fallback) {
        String text = text(name).orElse(String.valueOf(fallback));
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < min || Integer.parseInt(text) > max) {
            throw refusal(name, text, "a whole number from " + min + " to " + max);
        }
        return Integer.parseInt(text);
    }

    public boolean flag(String name, boolean fallback) {
        String text = text(name).orElse(String.valueOf(fallback));
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw refusal(name, text, "true or false");
        };
    }

    static StartupRefusal refusal(String name, String text, String rule) {
        return new StartupRefusal(name + " is " + InvalidValue.quote(text) + "; it must be " + rule);
    }
}
