package io.sentin8.cron;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.Session;
import io.sentin8.cron.tenant.Transactions;
import io.sentin8.cron.tenant.Tx;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> PACKAGES = Stream.of(
                    "problem",
                    "background",
                    "json",
                    "timing",
                    "settings",
                    "db",
                    "tenant",
                    "filter",
                    "identity",
                    "web",
                    "payload",
                    "event",
                    "callback",
                    "target",
                    "job",
                    "definition",
                    "schedule",
                    "catalogue",
                    "lifecycle",
                    "fleet",
                    "feed",
                    "deadletter",
                    "queue",
                    "firing",
                    "testclock",
                    "retention",
                    "health",
                    "metrics",
                    "insight",
                    "form",
                    "console",
                    "boot",
                    "cli",
                    "launcher")
            .map(name -> "io.sentin8.cron." + name)
            .toList();

    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.sentin8.cron");

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(PACKAGES.toArray(String[]::new)).check(CODE);
        for (int index = 0; index < PACKAGES.size() - 1; index++) {
            noClasses()
                    .that()
                    .resideInAPackage(PACKAGES.get(index))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            PACKAGES.subList(index + 1, PACKAGES.size()).toArray(String[]::new))
                    .check(CODE);
        }
    }

    @Test
    void resourcesAndPagesTranslateAndLeaveTheDatabaseToServices() {
        noClasses()
                .that()
                .haveSimpleNameEndingWith("Resource")
                .or()
                .resideInAPackage("..console")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Session.class, Tx.class, Transactions.class, Database.class)
                .check(CODE);
    }

    @Test
    void theServiceNeverMigratesItsOwnSchema() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..launcher")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.flywaydb..")
                .check(CODE);
    }
}
