package dev.scanmeter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final List<List<String>> ROWS = List.of(
            List.of("cli"),
            List.of("stream", "serve"),
            List.of("pipeline", "wire", "report"),
            List.of("config"),
            List.of("logs", "catalog"),
            List.of("files"),
            List.of("advice", "budget"),
            List.of("ledger"),
            List.of("cost"),
            List.of("sql", "table"),
            List.of("model"));
    private static final int FIRST_PURE_ROW = ROWS.indexOf(List.of("advice", "budget"));
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.scanmeter");

    @Test
    void shouldPutEveryClassInALayer() {
        classes().should().resideInAnyPackage(packages(namesIn(0, ROWS.size()))).check(SOURCE);
    }

    @Test
    void shouldUseOnlyPackagesInLowerRows() {
        for (int row = 0; row < ROWS.size(); row++) {
            for (String name : ROWS.get(row)) {
                noClasses()
                        .that()
                        .resideInAnyPackage(packages(Stream.of(name)))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packages(namesIn(0, row + 1).filter(other -> !other.equals(name))))
                        .allowEmptyShould(true)
                        .check(SOURCE);
            }
        }
    }

    @Test
    void shouldKeepInfrastructureOutOfTheCore() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(namesIn(FIRST_PURE_ROW, ROWS.size())))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.kafka..",
                        "io.micrometer..",
                        "com.fasterxml..",
                        "com.sun.net..",
                        "java.net..",
                        "java.nio.file..",
                        "java.sql..")
                .check(SOURCE);
    }

    @Test
    void shouldUseTheSqlParserInOnePackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.scanmeter.sql..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.alibaba..")
                .check(SOURCE);
    }

    private static Stream<String> namesIn(int fromRow, int toRow) {
        return ROWS.subList(fromRow, toRow).stream().flatMap(List::stream);
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.scanmeter." + name + "..").toArray(String[]::new);
    }
}
