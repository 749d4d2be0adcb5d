package io.sentin8.cron.identity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Grant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Grants for tokens whose claims cannot be chosen, as the grants file has them. */
record GrantRules(List<Rule> rules) {
    static final GrantRules NONE = new GrantRules(List.of());

    private static final int MOST = 10_000;

    /** Every claim that it names must equal its value or, as a list, contain it. */
    record Rule(Map<String, String> when, List<Grant> grants) {
        boolean matches(VerifiedToken token) {
            return when.entrySet().stream().allMatch(wanted -> {
                Object claim = token.claim(wanted.getKey());
                return (claim instanceof List<?> list ? list.stream() : Stream.ofNullable(claim))
                        .anyMatch(value -> String.valueOf(value).equals(wanted.getValue()));
            });
        }
    }

    static GrantRules parse(String text) {
        try {
            Fields file = Fields.ofBody(("{\"rules\": " + text.replaceFirst("^\uFEFF", "") + "\n}").getBytes(UTF_8));
            List<Rule> rules = file.requiredObjects("rules", MOST).stream()
                    .map(GrantRules::rule)
                    .toList();
            file.check();
            return new GrantRules(rules);
        } catch (Problem malformed) {
            throw new InvalidValue("is no good: " + malformed.getMessage().replaceFirst("^body: ", "it "));
        }
    }

    private static Rule rule(Fields rule) {
        Fields claims = rule.object("when");
        Map<String, String> when = new HashMap<>();
        if (claims == null || claims.names().isEmpty()) {
            rule.reject("when", "must name at least one claim, or every token would match");
        } else {
            claims.names().forEach(name -> when.put(name, requireNonNullElse(claims.scalar(name), "")));
        }
        rule.require("grants");
        return new Rule(when, rule.texts("grants", Grant::parse));
    }

    Stream<Grant> of(VerifiedToken token) {
        return rules.stream().filter(rule -> rule.matches(token)).flatMap(rule -> rule.grants().stream());
    }
}
