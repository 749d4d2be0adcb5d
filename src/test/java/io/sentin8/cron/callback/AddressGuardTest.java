package io.sentin8.cron.callback;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges addresses only; nothing here connects to one. */
class AddressGuardTest {
    @ParameterizedTest
    @CsvSource({
        "169.254.169.254, true",
        "169.254.0.1, true",
        "fe80::1, true",
        "::ffff:169.254.169.254, true",
        "64:ff9b::a9fe:a9fe, true",
        "fd00:ec2::254, true",
        "100.100.100.200, true",
        "0.0.0.0, true",
        "224.0.0.1, true",
        "127.0.0.1, false",
        "::1, false",
        "10.1.2.3, false",
        "fd00::1, false",
        "64:ff9b::a01:203, false"
    })
    void linkLocalAndMetadataAddressesAreRefused(String literal, boolean refused) throws UnknownHostException {
        assertThat(AddressGuard.isRefused(InetAddress.getByName(literal))).isEqualTo(refused);
    }
}
