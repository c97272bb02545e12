# Build from the repository's root: docker build -f app/Dockerfile .
ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-17
ARG BASE_IMAGE=eclipse-temurin:17.0.21_9-jre-jammy

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package

# RocksDB needs glibc, so the base cannot be Alpine.
FROM ${BASE_IMAGE}
COPY --from=build /source/app/target/quick/lib /opt/scanmeter/lib
COPY --from=build /source/app/target/quick/scanmeter.jar /opt/scanmeter/
COPY data /opt/scanmeter/data
ENTRYPOINT ["java", "-Dscanmeter.home=/opt/scanmeter", "-jar", "/opt/scanmeter/scanmeter.jar"]
