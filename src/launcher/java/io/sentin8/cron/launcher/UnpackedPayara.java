package io.sentin8.cron.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Payara Micro with its inner jars on the JVM's own class path, from where their classes can be archived. Its own
 * {@code --outputLauncher} makes this layout too, but takes a second to do it.
 */
record UnpackedPayara(Path jar, Path folder) {
    private static final String INNER_JARS = "MICRO-INF/runtime/";

    /** Writes what is missing or differs. Each file gets the outer jar's time, since an archive is tied to it. */
    static UnpackedPayara write(Path jar, Path into) throws IOException {
        // Payara grants its permissions by path, which the JVM gives without links.
        Path folder = Files.createDirectories(into).toRealPath();
        FileTime time = FileTime.fromMillis(jar.toFile().lastModified() / 1000 * 1000);
        List<String> names = new ArrayList<>();
        try (JarFile outer = new JarFile(jar.toFile(), false)) {
            for (JarEntry entry : Collections.list(outer.entries())) {
                if (entry.getName().startsWith(INNER_JARS) && !entry.isDirectory()) {
                    String name = Path.of(entry.getName()).getFileName().toString();
                    names.add(name);
                    copyUnlessThere(outer, entry, folder.resolve(name), time);
                }
            }
        }
        UnpackedPayara payara = new UnpackedPayara(jar, folder);
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", names));
        try (JarOutputStream boot = new JarOutputStream(Files.newOutputStream(payara.bootJar()), manifest)) {
            boot.finish();
        }
        Files.setLastModifiedTime(payara.bootJar(), time);
        return payara;
    }

    private static void copyUnlessThere(JarFile outer, JarEntry entry, Path file, FileTime time) throws IOException {
        if (file.toFile().length() != entry.getSize() || file.toFile().lastModified() != time.toMillis()) {
            try (InputStream content = outer.getInputStream(entry)) {
                Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
            }
            Files.setLastModifiedTime(file, time);
        }
    }

    /** Holds only the list of the inner jars, which the JVM and Payara both read. */
    private Path bootJar() {
        return folder.resolve("class-path.jar");
    }

    List<Path> classPath() {
        return List.of(ServerFiles.TETHER, jar, bootJar());
    }

    /** The JVM with the server's options and class path. */
    List<String> java() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "@" + ServerFiles.CONFIG.resolve("jvm.options"),
                "-cp",
                String.join(
                        File.pathSeparator,
                        classPath().stream().map(Path::toString).toList()));
    }

    /** What {@code java -jar} and Payara's own main class would set. */
    List<String> bootOptions() throws IOException {
        List<String> options = new ArrayList<>(List.of(
                "-Dfish.payara.micro.BootJar=" + bootJar().toFile().toURI(),
                "-Dfish.payara.micro.UnpackDir=" + folder));
        try (JarFile outer = new JarFile(jar.toFile(), false)) {
            Attributes manifest = outer.getManifest().getMainAttributes();
            for (String kind : List.of("Add-Opens", "Add-Exports")) {
                Stream.of(manifest.getValue(kind).strip().split("\\s+", -1))
                        .forEach(name ->
                                options.add("--" + kind.toLowerCase(Locale.ROOT) + "=" + name + "=ALL-UNNAMED"));
            }
        }
        return options;
    }
}
