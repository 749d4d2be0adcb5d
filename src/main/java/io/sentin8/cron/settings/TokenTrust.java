package io.sentin8.cron.settings;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import java.text.ParseException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.SSLContext;

/**
 * Whose tokens are accepted. The server checks those of API requests, but it would take any audience if none were set,
 * and it notices a bad key only at the first request.
 */
public record TokenTrust(String issuer, Set<String> audiences, JWSAlgorithm algorithm, TrustedKeys trusted) {
    static final String ISSUER = "MP_JWT_VERIFY_ISSUER";

    static TokenTrust from(SettingSource source, SSLContext tls) {
        return new TokenTrust(
                source.required(ISSUER, "the issuer of callers' tokens (mp.jwt.verify.issuer)"),
                new HashSet<>(List.of(source.required(
                                "MP_JWT_VERIFY_AUDIENCES",
                                "the audience that callers' tokens must name (mp.jwt.verify.audiences)")
                        .split("\\s*,\\s*", -1))),
                JWSAlgorithm.parse(
                        source.text("MP_JWT_VERIFY_PUBLICKEY_ALGORITHM").orElse("RS256")),
                new TrustedKeys(source, tls));
    }

    /** Whether a bearer names this API's issuer and audience, so that whoever received it could call the API. */
    public boolean mightAccept(String bearer) {
        try {
            JWTClaimsSet claims = JWTParser.parse(bearer).getJWTClaimsSet();
            return claims != null
                    && issuer.equals(claims.getIssuer())
                    && !Collections.disjoint(audiences, claims.getAudience());
        } catch (ParseException notAJwt) {
            return false;
        }
    }
}
