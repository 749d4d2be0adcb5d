package io.sentin8.cron.identity;

import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.Documents.quoted;
import static io.sentin8.cron.testing.Rig.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.StartupRefusal;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Grant;
import io.sentin8.cron.testing.LoggedLines;
import io.sentin8.cron.testing.Owner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenVerifierTest {
    private static final String ISSUER = "https://id.test/";

    private static RSAKey rsa;
    private static ECKey curve;

    @TempDir
    Path folder;

    private final Map<String, String> settings = new HashMap<>(Map.of(
            "CRON_DB_URL",
            "jdbc:postgresql://127.0.0.1/unused",
            "CRON_DB_USER",
            "unused",
            "MP_JWT_VERIFY_ISSUER",
            ISSUER,
            "MP_JWT_VERIFY_AUDIENCES",
            "other , cron"));

    @BeforeAll
    static void makeKeys() throws JOSEException {
        rsa = new RSAKeyGenerator(2048).keyID("r").generate();
        curve = new ECKeyGenerator(Curve.P_256).keyID("e").generate();
    }

    /** The shapes follow each issuer's own description of its access tokens. Each has its issuer and an expiry too. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Keycloak   | groups               | 'typ': 'JWT'    | 'sub': '1', 'upn': 'ada', 'jti': 'j', 'typ': 'Bearer', 'aud': 'cron', 'groups': ['offline_access', 'cron.write:prod'] | ada
            Auth0      | permissions          | 'typ': 'JWT'    | 'sub': 'c@clients', 'azp': 'c', 'aud': ['cron', 'https://id.test/userinfo'], 'permissions': ['cron.write:prod']      | c@clients
            Auth0      | https://a.test/roles | 'typ': 'JWT'    | 'sub': 'u', 'aud': 'cron', 'https://a.test/roles': ['cron.write'], 'envs': 'prod'                                    | u
            RFC 9068   | scope                | 'typ': 'at+jwt' | 'sub': 'u', 'client_id': 'c', 'jti': 'j', 'aud': 'cron', 'scope': 'openid cron.write:prod'                           | u
            Okta       | scp                  | 'x': 0          | 'sub': 'ada@a.test', 'ver': 1, 'jti': 'AT.j', 'cid': 'c', 'aud': 'cron', 'scp': ['cron.write:prod']                  | ada@a.test
            Entra ID   | roles                | 'typ': 'JWT'    | 'sub': 's', 'preferred_username': 'ada', 'uti': 'u', 'nbf': 1, 'ver': '2.0', 'aud': 'cron', 'roles': ['cron.write:prod'] | ada
            Cognito    | cognito:groups       | 'x': 0          | 'sub': 'u', 'token_use': 'access', 'client_id': 'cron', 'cognito:groups': ['cron.write:prod']                        | u
            A path     | realm_access.roles   | 'typ': 'JWT'    | 'sub': 'u', 'aud': 'cron', 'realm_access': {'roles': ['cron.write:prod']}                                           | u
            Kubernetes | groups               | 'x': 0          | 'sub': 'system:serviceaccount:billing:api', 'nbf': 1, 'aud': ['cron'], 'kubernetes.io': {'namespace': 'billing'}     | system:serviceaccount:billing:api
            """)
    void eachIssuersTokenGivesItsCallerAndGrants(
            String issuer, String claim, String header, String claims, String actor) throws IOException {
        settings.put("CRON_JWT_ROLES_CLAIM", claim);
        settings.put(
                "CRON_GRANTS_FILE",
                write(
                        "grants.json",
                        "[{'when': {'kubernetes.io.namespace': 'billing', 'aud': 'cron'}, 'grants': ['cron.write:prod']}]"));

        Caller caller = verifier().verify(token(rsa, "'alg': 'RS256', 'kid': 'r', " + header, claims));

        assertThat(caller.name() + " " + caller.grants()).as(issuer).isEqualTo(actor + " [cron.write:prod]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'kid': 'r' | 'sub': 'u', 'aud': 'cron', 'exp': 1                         | it expired at 1970-01-01T00:00:01Z
            'kid': 'r' | 'sub': 'u', 'aud': 'cron', 'exp': null                      | it must have the claims sub and exp
            'kid': 'r' | 'sub': 'u', 'aud': 'cron', 'nbf': 9000000000                | it is not valid before 2255
            'kid': 'r' | 'sub': 'u', 'aud': 'billing'                                | it is not for this service's audience, but for 'billing'
            'kid': 'r' | 'sub': 'u', 'client_id': 'cron'                             | it is not for this service's audience
            'kid': 'r' | 'sub': 'u', 'aud': 'x', 'token_use': 'access', 'client_id': 'cron' | it is not for this service's audience
            'kid': 'r' | 'sub': 'u', 'aud': 'cron', 'iss': 'https://id.test'         | its issuer 'https://id.test' is not the one
            'kid': 'e' | 'sub': 'u', 'aud': 'cron'                                   | the issuer has no key that fits
            """)
    void aRefusalNamesItsCause(String header, String claims, String cause) throws IOException {
        TokenVerifier verifier = verifier();

        assertThat(refusal(() -> verifier.verify(token(rsa, "'alg': 'RS256', " + header, claims))))
                .startsWith("401 The token is not accepted: " + cause);
    }

    @Test
    void aSetMayMixKindsOfKeysAndASettingNarrowsTheAlgorithms() throws IOException {
        List<String> tokens = List.of(token(rsa, "'alg': 'PS256'", ""), token(curve, "'alg': 'ES256'", ""));
        TokenVerifier any = verifier();
        settings.put("MP_JWT_VERIFY_PUBLICKEY_ALGORITHM", "RS256");
        TokenVerifier narrow = verifier();

        assertThat(tokens).map(token -> any.verify(token).name()).containsExactly("u", "u");
        assertThat(tokens).allMatch(token -> refusal(() -> narrow.verify(token)).endsWith("is not allowed"));
        String[] parts = tokens.get(0).split("\\.", -1);
        assertThat(refusal(() -> any.verify(parts[0] + "."
                        + token(rsa, "'alg': 'PS256'", "'sub': 'root', 'aud': 'cron'")
                                .split("\\.", -1)[1] + "." + parts[2])))
                .endsWith("its signature is wrong");
    }

    @Test
    void aKeyFileIsNamedByItsPathAndATokenThatWasSeenEndsWithItsKey() throws IOException, JOSEException {
        settings.put(
                "MP_JWT_VERIFY_PUBLICKEY_LOCATION",
                write(
                        "key.pub",
                        "-----BEGIN PUBLIC KEY-----\r\n"
                                + Base64.getMimeEncoder()
                                        .encodeToString(rsa.toPublicKey().getEncoded())
                                + "\r\n-----END PUBLIC KEY-----\r\n"));
        TokenVerifier verifier = verifier();
        String old = token(rsa, "'alg': 'RS256', 'kid': 'any'", "");
        assertThat(verifier.verify(old).name()).isEqualTo("u");

        write("key.pub", curve.toPublicJWK().toJSONString());

        assertThat(verifier.verify(token(curve, "'alg': 'ES256'", "")).name()).isEqualTo("u");
        assertThat(refusal(() -> verifier.verify(old))).startsWith("401");
    }

    @Test
    void theGrantsFileIsFollowedAndABadOneLeavesTheLastInForce() throws IOException {
        String rule = "[{'when': {%s}, 'grants': ['%s']}]";
        settings.put("CRON_GRANTS_FILE", write("grants.json", rule.formatted("'sub': 'u'", "cron.admin:prod")));
        TokenVerifier verifier = verifier();
        String token = token(rsa, "'alg': 'RS256'", "");
        assertThat(verifier.verify(token).grants()).map(Grant::toString).containsExactly("cron.admin:prod");

        write("grants.json", rule.formatted("'sub': 'u'", " Cron.Read:prod"));
        patiently().until(() -> verifier.verify(token).grants().toString().equals("[cron.read:prod]"));
        write("grants.json", rule.formatted("", "cron.platform"));
        try (LoggedLines log = new LoggedLines()) {
            patiently()
                    .until(() -> verifier.verify(token).grants().size() == 1
                            && log.lines().toString().contains("rules[0].when: must name at least one claim"));
        }

        assertThat(verifier.verify(token).isPlatform()).isFalse();
        assertThatThrownBy(this::verifier).isInstanceOf(StartupRefusal.class).hasMessageContaining("CRON_GRANTS_FILE");
    }

    @Test
    void whileAnIssuersKeysHaveNeverBeenReadNoTokenIsCalledBad() throws IOException {
        try (Owner issuer = new Owner()) {
            issuer.answers(500, "");
            settings.put("MP_JWT_VERIFY_PUBLICKEY_LOCATION", issuer.url() + "/keys");
            TokenVerifier verifier = verifier();
            String token = token(rsa, "'alg': 'RS256'", "");
            assertThat(refusal(() -> verifier.verify(token))).startsWith("503 The issuer's keys cannot be read");

            issuer.answers(200, new JWKSet(rsa).toString());

            patiently()
                    .ignoreException(Problem.class)
                    .until(() -> verifier.verify(token).name().equals("u"));
        }
    }

    @Test
    void aCallbacksBearerIsForItsAudienceAloneAndARejectedOneGivesWayToTheKeyBefore()
            throws IOException, ParseException {
        KeySet keys = KeySet.generate().rotated();
        settings.keySet().removeIf(name -> name.startsWith("MP_JWT"));
        settings.putAll(Map.of(
                "CRON_SIGNING_KEY_FILE",
                write("keys.json", keys.privateJson()),
                "CRON_PUBLIC_URL",
                "https://cron.test/"));
        Identity identity = new Identity(Settings.from(new SettingSource(settings::get)));
        OwnIssuer own = identity.own().orElseThrow();

        Bearer.Token first =
                (Bearer.Token) own.fetch(new Audience("billing", null), null).bearer();
        Bearer.Token second =
                (Bearer.Token) own.fetch(new Audience("billing", null), first).bearer();

        assertThat(refusal(() -> identity.verifier().verify(first.value()))).endsWith("but for 'billing'");
        assertThat(own.fetch(new Audience(OwnIssuer.API_AUDIENCE, null), null).bearer())
                .isInstanceOf(Bearer.Refused.class);
        assertThat(List.of(
                        SignedJWT.parse(second.value()).getHeader().getKeyID(),
                        SignedJWT.parse(first.value()).getHeader().getKeyID()))
                .isEqualTo(keys.ids());
        assertThat(own.publicJson()).doesNotContain("\"d\"");
    }

    @Test
    void aKeyWithoutAnIdCanBeRetired() {
        KeySet keys = KeySet.parse(new RSAKey.Builder(rsa).keyID(null).build().toJSONString())
                .rotated();

        assertThat(keys.without("unnamed").ids()).containsExactly(keys.ids().get(1));
    }

    private TokenVerifier verifier() throws IOException {
        settings.putIfAbsent(
                "MP_JWT_VERIFY_PUBLICKEY_LOCATION", write("keys.json", new JWKSet(List.of(curve, rsa)).toString()));
        return new Identity(Settings.from(new SettingSource(settings::get))).verifier();
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), quoted(text)).toString();
    }

    /** With no claims given, a plain good one. */
    private static String token(JWK key, String header, String claims) {
        try {
            Map<String, Object> members =
                    new HashMap<>(Map.of("iss", ISSUER, "exp", Instant.now().getEpochSecond() + 600));
            members.putAll(JSONObjectUtils.parse(
                    quoted("{" + (claims.isEmpty() ? "'sub': 'u', 'aud': 'cron'" : claims) + "}")));
            SignedJWT token = new SignedJWT(JWSHeader.parse(quoted("{" + header + "}")), JWTClaimsSet.parse(members));
            token.sign(new DefaultJWSSignerFactory().createJWSSigner(key));
            return token.serialize();
        } catch (ParseException | JOSEException failure) {
            throw new IllegalArgumentException(failure);
        }
    }
}
