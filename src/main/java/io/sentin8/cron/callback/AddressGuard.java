package io.sentin8.cron.callback;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.DnsResolver;

/** Resolves names for the HTTP client, which then connects only to the addresses that were checked here. */
final class AddressGuard implements DnsResolver {
    /** Cloud metadata services outside the link-local ranges: Alibaba, Oracle, Azure, then AWS and Google on IPv6. */
    private static final Set<String> METADATA = Set.of(
            "100.100.100.200",
            "192.0.0.192",
            "168.63.129.16",
            "fd00:ec2:0:0:0:0:0:254",
            "fd00:ec2:0:0:0:0:0:23",
            "fd20:ce:0:0:0:0:0:254");

    /** IPv6 prefixes whose last four bytes are an IPv4 address: NAT64, IPv4-mapped and IPv4-compatible. */
    private static final Pattern WRAPS_IPV4 =
            Pattern.compile("(64:ff9b:[01]:0:0:0|0:0:0:0:0:(0|ffff)):[0-9a-f]+:[0-9a-f]+");

    static final class Refused extends UnknownHostException {
        Refused(InetAddress address) {
            super(address.getHostAddress() + " is a link-local, metadata, wildcard or multicast address");
        }
    }

    private final DnsResolver names;

    AddressGuard(DnsResolver names) {
        this.names = names;
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] addresses = names.resolve(host);
        for (InetAddress address : addresses) {
            if (isRefused(address)) {
                throw new Refused(address);
            }
        }
        return addresses;
    }

    static boolean isRefused(InetAddress address) throws UnknownHostException {
        String text = address.getHostAddress().replaceFirst("%.*", "");
        return address.isLinkLocalAddress()
                || address.isAnyLocalAddress()
                || address.isMulticastAddress()
                || METADATA.contains(text)
                || (WRAPS_IPV4.matcher(text).matches()
                        && isRefused(InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), 12, 16))));
    }

    @Override
    public String resolveCanonicalHostname(String host) throws UnknownHostException {
        return names.resolveCanonicalHostname(host);
    }
}
