package io.sentin8.cron.callback;

import io.sentin8.cron.problem.InvalidValue;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP address that every server reads the same way. What servers disagree on, such as dot segments, is refused
 * rather than repaired, so that no spelling can step outside a target's prefix.
 *
 * @param path as it was written, escapes and all
 */
public record CallbackUrl(
        String scheme,
        String host,
        int port,
        String path,
        @Nullable String query) {
    private static final int MAX_LENGTH = 2_048;
    private static final int MAX_SEGMENTS = 24;
    private static final Pattern AUTHORITY =
            Pattern.compile("([a-z0-9_][a-z0-9_.-]*|\\[[0-9a-f:.]+])(?::([0-9]{1,5}))?");
    private static final Pattern DOT_SEGMENT =
            Pattern.compile("(?i)(/|%(25)*(2f|5c))(\\.|%(25)*2e){1,2}($|[/;]|%(25)*(2f|5c|3b|3f|23|00|09|20))");
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
    private static final Pattern UNRESERVED = Pattern.compile("[A-Za-z0-9._~-]");

    /** A URL without a query: a target's prefix, or a schedule's base. */
    public static CallbackUrl base(String text) {
        if (!text.strip().matches("(?is)https?://[^/?#].*")) {
            throw new InvalidValue("must start with http:// or https:// and a host");
        }
        URI uri = uri(text.strip());
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        if (uri.getRawAuthority().contains("@")) {
            throw new InvalidValue("must not hold credentials; callbacks carry the platform's bearer");
        }
        if (uri.getRawQuery() != null) {
            throw new InvalidValue("must not have a query; one may follow internal_path");
        }
        // URI.getHost() has no answer for a name with an underscore, which container networks allow.
        Matcher authority = AUTHORITY.matcher(uri.getRawAuthority().toLowerCase(Locale.ROOT));
        if (!authority.matches()) {
            throw new InvalidValue("has a malformed host or port");
        }
        int port = authority.group(2) == null ? defaultPort(scheme) : Integer.parseInt(authority.group(2));
        if (port < 1 || port > 65_535) {
            throw new InvalidValue("has a port outside 1 to 65535");
        }
        return new CallbackUrl(
                scheme, authority.group(1), port, plain(uri.getRawPath()).replaceFirst("/$", ""), null);
    }

    /** Checks what may follow a base: a path, with or without a query. */
    public static String checkedPath(String text) {
        String path = text.strip();
        if (!path.startsWith("/")) {
            throw new InvalidValue("must start with '/'");
        }
        plain(path.split("\\?", 2)[0]);
        uri(path);
        return path;
    }

    public CallbackUrl resolve(String checkedPath) {
        String[] parts = checkedPath.split("\\?", 2);
        return new CallbackUrl(scheme, host, port, path + parts[0], parts.length > 1 ? parts[1] : null);
    }

    private static URI uri(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidValue("must be at most 2,048 characters long");
        }
        if (!text.matches("[!-~]*")) {
            throw new InvalidValue("must be printable ASCII: percent-encode spaces and other characters");
        }
        if (text.contains("#")) {
            throw new InvalidValue("must not have a fragment; write %23 for a '#'");
        }
        try {
            return new URI(text);
        } catch (URISyntaxException malformed) {
            throw new InvalidValue(
                    "is not a valid URL: " + malformed.getReason() + " at index " + malformed.getIndex());
        }
    }

    private static String plain(String path) {
        if (path.contains("//") || DOT_SEGMENT.matcher(path).find()) {
            throw new InvalidValue("must not have an empty, '.' or '..' path segment, encoded or not");
        }
        if (path.chars().filter(character -> character == '/').count() > MAX_SEGMENTS) {
            throw new InvalidValue("must have at most " + MAX_SEGMENTS + " path segments");
        }
        return path;
    }

    private static int defaultPort(String scheme) {
        return scheme.equals("https") ? 443 : 80;
    }

    public String origin() {
        return scheme + "://" + authority();
    }

    String authority() {
        return port == defaultPort(scheme) ? host : host + ":" + port;
    }

    String requestTarget() {
        return query == null ? path : path + "?" + query;
    }

    /** The normal form. It ends in a slash, so that a prefix of text is a prefix of whole segments. */
    public String address() {
        String normal = ESCAPE.matcher(path).replaceAll(escape -> {
            String plain = Character.toString(HexFormat.fromHexDigits(escape.group(), 1, 3));
            return UNRESERVED.matcher(plain).matches() ? plain : escape.group().toUpperCase(Locale.ROOT);
        });
        return origin() + normal + (normal.endsWith("/") ? "" : "/");
    }

    /** The addresses of all the prefixes that this lies under, longest first. */
    public List<String> prefixes() {
        String address = address();
        return IntStream.iterate(
                        address.length() - 1,
                        slash -> slash >= origin().length(),
                        slash -> address.lastIndexOf('/', slash - 1))
                .mapToObj(slash -> address.substring(0, slash + 1))
                .toList();
    }

    @Override
    public String toString() {
        return origin() + requestTarget();
    }
}
