package io.sentin8.cron.cli;

import io.sentin8.cron.json.JsonInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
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
            return decoded(name, bytes);
        } catch (NoSuchFileException absent) {
            throw new Stop(Exit.REFUSED, name + ": no such file");
        } catch (IOException unreadable) {
            throw new Stop(Exit.REFUSED, name + ": cannot be read: " + unreadable);
        }
    }

    private static Input decoded(String name, byte[] bytes) throws IOException {
        YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes));
        try {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return new Input(name, text.toString());
        } catch (CharacterCodingException malformed) {
            // A reader does not say where it failed. A decoder stops there.
            CharBuffer before = CharBuffer.allocate(bytes.length);
            reader.getEncoding().newDecoder().decode(ByteBuffer.wrap(bytes), before, true);
            Input read = new Input(name, before.flip() + "?");
            throw read.refusal(
                    read.lineAt(before.limit()),
                    "has a byte that is not " + reader.getEncoding() + "; save the file as UTF-8");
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
