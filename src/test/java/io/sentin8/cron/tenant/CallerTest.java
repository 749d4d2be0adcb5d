package io.sentin8.cron.tenant;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron.admin:staging cron.read:prod | ''           | READ
            cron.admin:staging cron.read      | prod staging | READ
            cron.write cron.worker:prod       | prod         | READ WRITE WORKER
            cron.admin                        | ''           | ''
            cron.admin:Prod cron.ADMIN:prod   | prod         | ''
            cron.admin: cron.admin:prod:      | prod         | ''
            cron.platform:prod                | prod         | ''
            cron.platform cron.worker         | staging      | READ WRITE ADMIN PLATFORM WORKER
            """)
    void aRoleHoldsOnlyWhereItWasGranted(String claim, String listed, String rolesInProd) {
        Caller caller = Caller.of(
                "someone",
                Stream.of(claim.split(" ", -1))
                        .flatMap(text -> Grant.inClaim(text).stream())
                        .collect(Collectors.toSet()),
                Stream.of(listed.split(" ", -1))
                        .filter(Environment::isName)
                        .map(Environment::new)
                        .collect(Collectors.toSet()));

        assertThat(Stream.of(Role.values())
                        .filter(role -> caller.has(role, new Environment("prod")))
                        .map(Role::name)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(rolesInProd);
    }
}
