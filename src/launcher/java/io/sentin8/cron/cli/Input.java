package io.sentin8.cron.cli;

import io.sentin8.cron.json.JsonInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** The text of a file that a user named, or of standard input for {@code -}. */
record Input(String name, String text) {
    static Input read(String file) {
        String name = file.equals("-") ? "stdin" : file;
        try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(JsonInput.MAX_BYTES + 1);
            if (bytes.length > JsonInput.MAX_BYTES) {
                throw new Stop(Exit.REFUSED, name + ": is larger than 16 MiB");
            }
            StringWriter text = new StringWriter();
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return new Input(name, text.toString());
        } catch (CharacterCodingException malformed) {
            throw new Stop(Exit.REFUSED, name + ": is not UTF-8; save it as UTF-8");
        } catch (NoSuchFileException absent) {
            throw new Stop(Exit.REFUSED, name + ": no such file");
        } catch (IOException unreadable) {
            throw new Stop(Exit.REFUSED, name + ": cannot be read: " + unreadable);
        }
    }

    /** As compilers write it, so that editors can jump there. */
    String place(int line) {
        return name + ":" + line;
    }

    int lineAt(int index) {
        return (int) text.substring(0, index + 1).lines().count();
    }

    Stop refusal(int line, String cause) {
        return new Stop(Exit.REFUSED, place(line) + ": " + cause);
    }
}
