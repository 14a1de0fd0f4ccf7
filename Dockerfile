# docker buildx build --platform linux/amd64,linux/arm64 --build-arg VERSION=v0.1.0 .
# `make xpkg` assembles the same image without Docker: see hack/image.
FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -o /provider \
    -ldflags="-s -w -X github.com/provider-repro/provider-repro/internal/version.release=$VERSION" ./cmd/provider

FROM scratch
COPY --from=build /provider /provider
USER 65532:65532
EXPOSE 8080 9443
ENTRYPOINT ["/provider"]
