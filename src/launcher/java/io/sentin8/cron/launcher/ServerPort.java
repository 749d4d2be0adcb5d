package io.sentin8.cron.launcher;

import java.beans.Expression;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Lets requests into Payara only while the service is there. Left alone, Payara listens before it deploys and after it
 * undeploys, and then answers 404 to the API and 200 to a readiness probe.
 *
 * <p>This runs in the server's process. Payara's classes are not there at compile time, so they are called by name.
 */
final class ServerPort {
    static final String HOST = "CRON_HTTP_HOST";
    static final String PORT = "CRON_HTTP_PORT";

    private static final String STOPPING = """
            {"type":"about:blank","title":"Service Unavailable","status":503,"detail":"This node is stopping","errors":[]}""";

    /** Short, since a long poll ends only when the service does. */
    private static final int DRAIN_SECONDS = 2;

    private final ClassLoader server = Thread.currentThread().getContextClassLoader();

    private ServerPort() {}

    /** Moves the server from the spare port on which it booted to the node's. Call it on the thread that booted it. */
    static void openIfDeployed() throws Exception {
        new ServerPort().open();
    }

    private void open() throws Exception {
        Object applications = service("org.glassfish.internal.data.ApplicationRegistry");
        if (((Collection<?>) call(applications, "getAllApplicationNames")).isEmpty()) {
            return;
        }
        Object listener = implement("org.glassfish.api.event.EventListener", arguments -> {
            if (call(arguments[0], "name").equals("prepare_shutdown")) {
                refuseAndDrain();
            }
            return "";
        });
        call(service("org.glassfish.api.event.Events"), "register", listener);
        // Changing the listener's configuration instead would open the port before the service is mapped to it.
        Object transport = call(httpListener(), "getTransport");
        call(transport, "unbindAll");
        call(transport, "bind", System.getenv(HOST), Integer.parseInt(System.getenv(PORT)));
    }

    /** Grizzly's graceful shutdown, which Payara leaves out: new requests get 503, and those under way may end. */
    private void refuseAndDrain() throws Exception {
        Class<?> type = server.loadClass("org.glassfish.grizzly.http.server.HttpServerFilter");
        Object filter = ((List<?>) call(httpListener(), "getFilters", type)).get(0);
        call(
                call(filter, "getConfiguration"),
                "setDefaultErrorPageGenerator",
                implement("org.glassfish.grizzly.http.server.ErrorPageGenerator", ServerPort::stoppingProblem));
        Object shutdown = call(
                server.loadClass("org.glassfish.grizzly.filterchain.ShutdownEvent"),
                "new",
                (long) DRAIN_SECONDS,
                TimeUnit.SECONDS);
        Object context = call(server.loadClass("org.glassfish.grizzly.filterchain.FilterChainContext"), "new");
        call(filter, "handleEvent", context, shutdown);
        List<Callable<Object>> drained = ((Collection<?>) call(shutdown, "getShutdownTasks"))
                .stream()
                        .<Callable<Object>>map(task -> ((Callable<?>) task)::call)
                        .toList();
        ExecutorService waiting = Executors.newSingleThreadExecutor();
        waiting.invokeAll(drained, DRAIN_SECONDS, TimeUnit.SECONDS);
        waiting.shutdown();
    }

    private static String stoppingProblem(Object[] arguments) throws Exception {
        Object response = call(arguments[0], "getResponse");
        call(response, "setContentType", "application/problem+json");
        call(response, "setHeader", "Retry-After", "2");
        return STOPPING;
    }

    private Object httpListener() throws Exception {
        Object settings =
                call(service("org.glassfish.grizzly.config.dom.NetworkConfig"), "getNetworkListener", "http-listener");
        Object proxy =
                call(service("com.sun.enterprise.v3.services.impl.GrizzlyService"), "lookupNetworkProxy", settings);
        return call(proxy, "getUnderlyingListener");
    }

    private Object service(String type) throws Exception {
        return call(server.loadClass("org.glassfish.internal.api.Globals"), "get", server.loadClass(type));
    }

    private static Object call(Object target, String method, Object... arguments) throws Exception {
        return new Expression(target, method, arguments).getValue();
    }

    private interface Body {
        Object run(Object[] arguments) throws Exception;
    }

    /** Implements an interface that has one method. */
    private Object implement(String type, Body body) throws ClassNotFoundException {
        InvocationHandler handler = (proxy, method, arguments) ->
                method.getDeclaringClass() == Object.class ? method.invoke(body, arguments) : body.run(arguments);
        return Proxy.newProxyInstance(server, new Class<?>[] {server.loadClass(type)}, handler);
    }
}
