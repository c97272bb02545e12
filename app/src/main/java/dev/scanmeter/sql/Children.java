package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLDataType;
import com.alibaba.druid.sql.ast.SQLObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Finds a parser node's children in its fields, because the parser's own visitors pass some over without a word. */
final class Children {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    boolean own = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
                    if (own
                            && !field.getType().isPrimitive()
                            && !field.getName().equals("parent")) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private Children() {}

    static List<SQLObject> of(SQLObject node) {
        List<SQLObject> children = new ArrayList<>();
        for (Field field : FIELDS.get(node.getClass())) {
            try {
                Object value = field.get(node);
                if (value != null) {
                    add(value, children);
                }
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return children;
    }

    private static void add(Object value, List<SQLObject> children) {
        if (value instanceof Collection<?> many) {
            many.forEach(each -> add(each, children));
        } else if (value instanceof SQLObject child && !(value instanceof SQLDataType)) {
            children.add(child);
        }
    }
}
