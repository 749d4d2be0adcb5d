package io.sentin8.cron.console;

import io.sentin8.cron.identity.IssuerRefusal;
import io.sentin8.cron.identity.SingleSignOn;
import io.sentin8.cron.identity.TokenVerifier;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Caller;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.System.Logger.Level;
import java.util.Optional;

/** The ways into the console. */
@Named
@ApplicationScoped
public class SignInPage {
    private static final String CALLER = Caller.class.getName();

    @Inject
    Optional<SingleSignOn> singleSignOn;

    @Inject
    TokenVerifier verifier;

    public boolean isSingleSignOn() {
        return singleSignOn.isPresent();
    }

    public String back(String next) {
        return Links.safe(next);
    }

    public String linkTo(String next) {
        return Address.of("oidc").with("next", Links.safe(next)).toString();
    }

    Optional<SingleSignOn> provider() {
        return singleSignOn;
    }

    void admit(HttpServletRequest request, HttpServletResponse response, SignedIn user, String next) {
        Caller caller = callerOf(user).orElse(null);
        if (caller == null) {
            turnAway(request, response, "refused", next);
            return;
        }
        user.begin(request); // without the role it opens no page, but lets the user sign out at the issuer
        if (caller.has(Role.READ)) {
            Links.redirect(request, response, next);
        } else {
            turnAway(request, response, "role", next);
        }
    }

    void turnAway(HttpServletRequest request, HttpServletResponse response, String why, String next) {
        Links.redirect(
                request,
                response,
                Address.of("sign-in").with("next", next).with("why", why).toString());
    }

    /**
     * Renews an expired token if the issuer agrees: once, however many requests find it expired.
     *
     * @throws Problem if the issuer is away. The session then stays, for when it is back
     */
    boolean isOpenTo(HttpServletRequest request) {

        Optional<SignedIn> seen = SignedIn.of(request);
        Optional<Caller> caller = seen.flatMap(this::callerOf)
                .or(() -> {
                    seen.ifPresent(expired -> renew(request, expired));
                    return SignedIn.of(request).flatMap(this::callerOf);
                })
                .filter(user -> user.has(Role.READ));
        caller.ifPresent(user -> request.setAttribute(CALLER, user));
        return caller.isPresent();
    }

    /** Of a request that has been let in. */
    static Caller callerOf(HttpServletRequest request) {
        return Optional.ofNullable((Caller) request.getAttribute(CALLER)).orElseThrow(Problem::unauthenticated);
    }

    private Optional<Caller> callerOf(SignedIn user) {
        try {
            return Optional.of(verifier.verify(user.token()));
        } catch (Problem refused) {
            if (Problem.isOutage(refused)) {
                throw refused;
            }
            return Optional.empty();
        }
    }

    private void renew(HttpServletRequest request, SignedIn expired) {
        SingleSignOn.Tokens tokens = expired.renewal();
        if (tokens == null) {
            return;
        }
        synchronized (tokens) {
            try {
                if (SignedIn.of(request).filter(expired::equals).isPresent()) {
                    new SignedIn(singleSignOn.orElseThrow().renew(tokens)).renew(request);
                }
            } catch (IssuerRefusal ended) {
                System.getLogger(SignInPage.class.getName()).log(Level.DEBUG, "A session was not renewed", ended);
            }
        }
    }
}
