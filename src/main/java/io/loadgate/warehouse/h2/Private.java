package io.loadgate.warehouse.h2;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.ReflectionUtils;

/** H2's private members. One that is missing throws. */
final class Private {
    private Private() {}

    static Object get(Object owner, String field) {
        return requireNonNull(new DirectFieldAccessor(owner).getPropertyValue(field), field);
    }

    static void set(Object owner, String field, Object value) {
        new DirectFieldAccessor(owner).setPropertyValue(field, value);
    }

    static Method method(Class<?> owner, String name, Class<?>... parameters) {
        Method method = requireNonNull(ReflectionUtils.findMethod(owner, name, parameters), name);
        method.setAccessible(true);
        return method;
    }
}
